// Whether what is on show can be trusted to be about now.

import {byId, fill, h} from './dom.js';
import {choosePeriod} from './view.js';
import {amount, duration, moment, span, t} from './words.js';

/** A feed's state, its name in the top bar, and what a notice says of it, if anything. */
export function feedOf({state, now, lastPostAt, behind}) {
  switch (state) {
    case 'live': return {state, title: t.live, detail: t.lastPost(moment(lastPostAt))};
    case 'silent': return {state, title: t.silent(duration(now - lastPostAt)), help: t.silentHelp};
    case 'behind': return {state, title: t.behind(amount(behind))};
    case 'waiting': return {state, title: t.waiting, help: t.waitingHelp};
    case 'starting': return {state, title: t.starting};
    default: return {state, title: t[state], help: t.staleHelp};
  }
}

export function showFeed({state, title, detail}) {
  document.body.dataset.feed = state;
  fill(byId('feed'), h('b', {}, title), detail != null && h('span', {}, detail));
}

export const feedNotice = ({title, help}) => help != null && notice('feed', title, help);

/** Points to the data when a period has none, as after a file of old posts was ingested. */
export function elsewhereNotice({period, extent}) {
  if (!extent || (extent.from < period.to && extent.to > period.from)) return null;
  const show = h('button.tool', {'data-key': `${extent.from} ${extent.to}`, click: () => choosePeriod(extent.from, extent.to)}, t.show);
  return notice('elsewhere', t.emptyPeriod, t.dataBetween(span(extent.from, extent.to, extent.zone)), show);
}

export const badViewNotice = (reason) => notice('view', t.badView, reason, h('a.tool', {href: '#'}, t.reset));

const notice = (key, title, help, action) =>
  h('div.notice', {'data-key': key}, h('p', {}, h('b', {}, title), h('span', {}, help)), action);
