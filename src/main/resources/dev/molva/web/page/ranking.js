// Brands by net sentiment or by share of voice.

import {brandName, sectors} from './brands.js';
import {bar, net, toneOf, volume} from './counts.js';
import {byId, choice, fill, h, nothing, reveal} from './dom.js';
import {choose, toggle, view} from './view.js';
import {named, percent, signed, t} from './words.js';

/** A change in net sentiment below this gets no arrow. */
const NOTABLE = 0.05;

export function showRanking({brands, everyone, brandsLeftOut}, alarmed) {
  const {sector, order} = view();
  const sectorChoice = (id, text) => choice(id ?? '', text, id === sector, () => choose({sector: id, brand: null}));
  fill(byId('sectors'), sectorChoice(undefined, t.all), sectors().map((id) => sectorChoice(id, named('sectors', id))));

  const measure = order === 'share' ? volume : (counts) => net(counts) ?? -Infinity;
  const ranked = brands.toSorted((a, b) => measure(b.now) - measure(a.now) || volume(b.now) - volume(a.now));
  fill(
    byId('brands'),
    ranked.length === 0 ? nothing(t.none) : h('div.row.head', {},
      h('span', {}, t.brand),
      choice('net', t.netShort, order !== 'share', () => choose({order: null})),
      choice('share', t.shareShort, order === 'share', () => choose({order: 'share'}))),
    ranked.map((brand) => row(brand, volume(everyone.now), alarmed.has(brand.name))),
    brandsLeftOut > 0 && nothing(t.moreBrands(brandsLeftOut)));
}

function row({name: id, now, before}, total, alarmed) {
  const [current, earlier] = [net(now), net(before)];
  const change = current == null || earlier == null ? 0 : current - earlier;
  const arrow = Math.abs(change) < NOTABLE ? '' : change > 0 ? '▲' : '▼';
  const pick = () => {
    toggle('brand', id);
    reveal('trend');
  };
  return h('button.row', {'data-key': id, 'aria-pressed': view().brand === id, click: pick},
    h('span.name', {title: brandName(id)}, brandName(id), alarmed && h('i.flag', {title: t.spike(brandName(id))}, '!')),
    bar(now, volume(now)),
    h(`b.${toneOf(current)}`, {title: t.netHelp}, current == null ? '–' : signed(current)),
    h(`small.arrow.${toneOf(change)}`, {title: arrow ? t.was(signed(earlier)) : null}, arrow),
    h('span.figure', {title: t.share}, percent(volume(now) / (total || 1))));
}
