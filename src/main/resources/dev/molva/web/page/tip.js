// The figures of the step under the charts' cursor.

import {LABELS, net, volume} from './counts.js';
import {byId, fill, h} from './dom.js';
import {amount, signed, span, t} from './words.js';

const GAP = 14;

export function showTip(chart, {period, steps}) {
  const tip = byId('tip');
  const {idx: step, left} = chart.cursor;
  tip.hidden = !steps[step];
  if (tip.hidden) return;

  const {now, before} = steps[step];
  const line = (name, value, mark) => h('div', {}, h('span', {}, mark && h(`i.${mark}`), name), h('b', {}, value));
  fill(
    tip,
    h('b', {}, span(period.edges[step], period.edges[step + 1], period.zone)),
    volume(now) === 0
      ? line(t.noPosts, '')
      : [...LABELS.map((label) => line(t[label], amount(now[label]), label)), line(t.net, signed(net(now)))],
    volume(before) > 0 && line(t.before, `${amount(volume(before))} · ${signed(net(before))}`, 'past'),
    h('small', {}, t.clickHelp));

  const x = byId('volume').offsetLeft + chart.over.offsetLeft + left;
  const fitsRight = x + GAP + tip.offsetWidth < tip.offsetParent.clientWidth;
  tip.style.left = `${fitsRight ? x + GAP : Math.max(x - GAP - tip.offsetWidth, 0)}px`;
  tip.style.top = `${byId('volume').offsetTop}px`;
}
