// What the reader has chosen. It lives in the address, so a view can be shared and Back undoes a click.

import {query} from './api.js';

const HOUR = 3_600_000;
export const RANGES = {'1h': HOUR, '6h': 6 * HOUR, '24h': 24 * HOUR, '7d': 168 * HOUR, '30d': 720 * HOUR};

/** Clears what narrows the posts without changing the figures. `at` and `until` bound a point. */
export const WIDE = {at: null, until: null, label: null, topic: null, source: null};

const chosen = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function view() {
  const all = chosen();
  return {...all, range: all.from ? null : Object.hasOwn(RANGES, all.range) ? all.range : '24h'};
}

/** A null removes a choice. */
export function choose(changes) {
  location.hash = query({...chosen(), ...changes});
}

/** Chooses a value, or removes it if it is chosen already. */
export const toggle = (name, value) => choose({[name]: view()[name] === value ? null : value});

export const choosePeriod = (from, to) => choose({range: null, from, to, at: null, until: null});

export function figuresQuery() {
  const {range, from, to, sector, brand, count} = view();
  return {last: RANGES[range], from, to, sector, brand, count};
}

export function postsQuery(period) {
  const {at, until, sector, brand, count, label, topic, source} = view();
  const counted = at || topic || source ? true : null;
  return {from: at ?? period.from, to: until ?? period.to, sector, brand, count, label, topic, source, counted};
}
