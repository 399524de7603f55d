// Keeps the page in step with the service and with the reader's choices.

import {alertNotices, freshAlerts, showAlerts} from './alerts.js';
import {address, get, Refusal} from './api.js';
import {sectorOf, setCatalogue} from './brands.js';
import {showBreakdowns} from './breakdown.js';
import {showCharts} from './charts.js';
import {showControls} from './controls.js';
import {byId, fill} from './dom.js';
import {badViewNotice, elsewhereNotice, feedNotice, feedOf, showFeed} from './feed.js';
import {showPosts} from './posts.js';
import {showRanking} from './ranking.js';
import {askForToken} from './signin.js';
import {showSummary} from './summary.js';
import './trial.js';
import {figuresQuery, view} from './view.js';
import {t, translatePage} from './words.js';

const POLL_MS = 1500;

let timer;
let latest;
/** Stands for the data and the view that are on show. */
let drawn;

async function refresh() {
  clearTimeout(timer);
  const turn = (latest = {});
  // A hidden tab asks for nothing, so that the service knows that nobody is looking.
  if (document.hidden) return;
  try {
    await draw(() => turn === latest);
  } catch (failure) {
    if (turn === latest) showFailure(failure);
  }
  if (turn === latest) timer = setTimeout(refresh, POLL_MS);
}

async function draw(isCurrent) {
  const status = await get('status');
  const wanted = [status.version, status.state, Math.floor(status.now / 60_000), location.hash].join();
  if (wanted === drawn || !isCurrent()) return;
  drawn = null;
  const [catalogue, overview, alerts] = await Promise.all([get('brands'), get('overview', figuresQuery()), get('alerts')]);
  if (!isCurrent()) return;

  setCatalogue(catalogue);
  const feed = feedOf(status);
  const fresh = freshAlerts(alerts, status.now);
  const {brand, sector} = view();
  const inScope = (alert) => (brand ? alert.brand === brand : !sector || sectorOf(alert.brand) === sector);
  document.querySelector('main').hidden = false;
  document.title = fresh.length > 0 ? `(${fresh.length}) Molva` : 'Molva';
  byId('export-figures').href = address('figures.csv', {...figuresQuery(), separator: t.csv});
  fill(byId('notices'), feedNotice(feed), elsewhereNotice(overview), alertNotices(fresh));
  showFeed(feed);
  showControls(overview.period);
  showRanking(overview, new Set(fresh.map((alert) => alert.brand)));
  showSummary(overview);
  showCharts(overview, alerts.filter(inScope), status.state === 'silent' ? status.lastPostAt : null);
  showBreakdowns(overview);
  showAlerts(alerts);
  await showPosts(overview.period);
  if (isCurrent()) drawn = wanted;
}

function showFailure(failure) {
  const status = failure instanceof Refusal ? failure.status : null;
  const feed = feedOf({state: status === 503 && document.querySelector('main').hidden ? 'starting' : 'offline'});
  drawn = null;
  if (status === 401) {
    askForToken();
  } else if (status === 400) {
    document.querySelector('main').hidden = false;
    fill(byId('notices'), badViewNotice(failure.message));
  } else {
    showFeed(feed);
    fill(byId('notices'), feedNotice(feed));
    if (status == null) console.error(failure);
  }
}

translatePage();
showControls();
addEventListener('hashchange', refresh);
document.addEventListener('visibilitychange', refresh);
refresh();
