// The chosen brand's headline figures, against the period before.

import {brandName} from './brands.js';
import {net, toneOf, volume} from './counts.js';
import {byId, fill, h} from './dom.js';
import {choose, view} from './view.js';
import {amount, named, percent, signed, span, t} from './words.js';

export function showSummary({period, total, everyone}) {
  const {brand, sector, count} = view();
  const subject = brand ? brandName(brand) : sector ? named('sectors', sector) : t.allBrands;
  fill(
    byId('subject'),
    h('span', {}, subject),
    brand != null && h('button.clear', {'aria-label': t.remove, title: t.remove, click: () => choose({brand: null})}, '×'),
    h('small', {}, span(period.from, period.to, period.zone)));

  const unit = count === 'reach' ? t.reach : t.mentions;
  const ratio = (part, whole) => (whole ? part / whole : null);
  const shareOf = (label) => (when) => ratio(total[when][label], volume(total[when]));
  fill(byId('volume-title'), unit);
  fill(
    byId('summary'),
    figure(t.net, (when) => net(total[when]), signed, toneOf(net(total.now))),
    figure(unit, (when) => volume(total[when]), amount),
    figure(t.negative, shareOf('negative'), percent),
    brand
      ? figure(t.share, (when) => ratio(volume(total[when]), volume(everyone[when])), percent)
      : figure(t.positive, shareOf('positive'), percent));
}

function figure(title, valueAt, format, tone = '') {
  const [now, before] = [valueAt('now'), valueAt('before')];
  const comparable = now != null && before != null && format(now) !== format(before);
  const arrow = comparable ? (now > before ? '↑ ' : '↓ ') : '';
  return h('div', {},
    h('dt', {}, title),
    h(`dd.${tone}`, {}, now == null ? '–' : format(now)),
    h('dd.was', {title: t.before}, before == null ? t.noEarlier : arrow + t.was(format(before))));
}
