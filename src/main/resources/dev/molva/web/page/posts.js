// The posts behind the figures, newest first.

import {address, get} from './api.js';
import {card} from './card.js';
import {LABELS} from './counts.js';
import {byId, choice, fill, h, nothing} from './dom.js';
import {choose, postsQuery, view} from './view.js';
import {named, span, t} from './words.js';

const PAGE = 30;
const MOST = 180;

const list = byId('posts');
/** `top` is where the list starts while the reader is scrolled into it, so that it holds still. */
let shown = {};

/** Asks afresh for all that is on show, so that an edited or deleted post leaves the page. */
export async function showPosts(period) {
  if (shown.hash !== location.hash) {
    shown = {hash: location.hash, wanted: PAGE};
    list.scrollTop = 0;
  }
  const mine = shown;
  const turn = (mine.turn = {});
  const current = () => shown === mine && mine.turn === turn;
  const filter = postsQuery(period);
  mine.period = period;

  const posts = [];
  let cursor = list.scrollTop > 0 ? mine.top : null;
  do {
    const page = await get('posts', {...filter, cursor, limit: mine.wanted - posts.length});
    if (!current()) return;
    posts.push(...page.posts);
    cursor = page.next;
  } while (cursor && posts.length < mine.wanted);

  showFilters(filter, period);
  mine.top = posts[0]?.cursor;
  fill(
    list,
    posts.length === 0 && nothing(t.noMatches),
    posts.map((post) => card(post)),
    cursor != null && (mine.wanted < MOST ? h('button.more', {'data-key': '', click: more}, t.more) : nothing(t.restInCsv)));
}

function more() {
  shown.wanted += PAGE;
  showPosts(shown.period);
}

list.addEventListener('scroll', () => list.scrollTop === 0 && showPosts(shown.period));

function showFilters(filter, period) {
  const {at, label, topic, source} = view();
  const [from, to] = [Number(filter.from), Number(filter.to)];
  const labelChoice = (id, text) => choice(id ?? '', text, id === label, () => choose({label: id}));
  const chip = (key, text, cleared) =>
    h('button.chip', {'data-key': key, title: t.remove, click: () => choose(cleared)}, text, h('span', {}, '×'));
  const wholeDays = period.zone && period.edges.includes(from) && period.edges.includes(to);
  fill(byId('labels'), labelChoice(undefined, t.all), LABELS.map((id) => labelChoice(id, t[id])));
  fill(
    byId('narrowing'),
    at != null && chip('at', span(from, to, wholeDays ? period.zone : null), {at: null, until: null}),
    topic != null && chip('topic', named('topic', topic), {topic: null}),
    source != null && chip('source', named('source', source), {source: null}));
  byId('export-posts').href = address('posts.csv', {...filter, separator: t.csv});
}
