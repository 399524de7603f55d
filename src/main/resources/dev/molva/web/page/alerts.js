// Spike alerts: a banner while one is fresh, and the list of the latest.

import {brandName} from './brands.js';
import {byId, fill, h, nothing, reveal} from './dom.js';
import {choose, RANGES, WIDE} from './view.js';
import {amount, decimal, duration, moment, named, t} from './words.js';

const FRESH_MS = RANGES['1h'];
const MOST_BANNERS = 3;

/** The newest alert of each brand that has had one lately. */
export const freshAlerts = (alerts, now) =>
  alerts.filter((alert, place) => now - alert.at < FRESH_MS && alerts.findIndex(({brand}) => brand === alert.brand) === place);

export const alertNotices = (fresh) =>
  fresh.slice(0, MOST_BANNERS).map((alert) =>
    h('div.notice.alarm', {'data-key': keyOf(alert)},
      h('i.flag', {}, '!'),
      h('p', {},
        h('b', {}, t.spike(brandName(alert.brand))),
        h('span', {}, `${moment(alert.at)} · ${size(alert)}`),
        h('span.tags', {}, alert.topics.map((topic) => h('span.tag', {}, named('topic', topic))))),
      h('button.primary', {click: () => read(alert)}, t.readPosts)));

export function showAlerts(alerts) {
  fill(
    byId('alerts'),
    alerts.length === 0 && nothing(t.noAlerts),
    alerts.map((alert) =>
      h('button.alert', {'data-key': keyOf(alert), title: t.readPosts, click: () => read(alert)},
        h('b', {}, brandName(alert.brand)),
        h('time', {}, moment(alert.at)),
        h('span', {}, [size(alert), alert.topics.map((topic) => named('topic', topic)).join(', ')].filter(Boolean).join(' · ')))));
}

const keyOf = ({brand, at}) => `${at} ${brand}`;

const size = ({negative, expected, start, at}) => t.spikeSize(amount(negative), duration(Math.max(at - start, 60_000)), decimal(expected));

/** Shows the brand's negative posts from the spike's start, and the hours around it. */
function read({brand, at, start}) {
  const hours = RANGES['6h'] / 2;
  const period = Date.now() - at < hours
    ? {range: '6h', from: null, to: null}
    : {range: null, from: start - hours, to: at + hours};
  choose({...WIDE, ...period, sector: null, count: null, brand, label: 'negative', at: start, until: at + FRESH_MS});
  reveal('reading');
}
