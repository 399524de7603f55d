// The top bar: period, counting, language and theme.

import {byId, choice, fill, h} from './dom.js';
import {choose, choosePeriod, RANGES, view} from './view.js';
import {switchLanguage, t} from './words.js';

const dates = byId('dates');
const {from, to} = dates.querySelector('form').elements;
let shownPeriod = {from: Date.now() - RANGES['24h'], to: Date.now()};

export function showControls(period = shownPeriod) {
  shownPeriod = period;
  const {range, count = 'all'} = view();
  const pick = (id) => () => choose({range: id, from: null, to: null, at: null, until: null});
  fill(
    byId('ranges'),
    Object.keys(RANGES).map((id) => choice(id, t.ranges[id], id === range, pick(id))),
    choice('dates', t.dates, range == null, askForDates));
  if (byId('count').value !== count) byId('count').value = count;
}

function askForDates() {
  const local = (ms) => new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  from.value = to.min = local(shownPeriod.from);
  to.value = local(shownPeriod.to);
  dates.returnValue = '';
  dates.showModal();
}

from.addEventListener('input', () => (to.min = from.value));
dates.addEventListener('close', () => {
  const start = Date.parse(from.value);
  if (dates.returnValue) choosePeriod(start, Math.max(Date.parse(to.value), start + 1));
});

fill(byId('count'), Object.entries(t.counts).map(([value, text]) => h('option', {value}, text)));
byId('count').addEventListener('change', ({target}) => choose({count: target.value}));

byId('language').textContent = t.otherLanguage;
byId('language').addEventListener('click', switchLanguage);

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

function applyTheme() {
  document.documentElement.dataset.theme = localStorage.theme ?? (systemIsDark.matches ? 'dark' : 'light');
  dispatchEvent(new Event('themechange'));
}

systemIsDark.addEventListener('change', applyTheme);
byId('theme').addEventListener('click', () => {
  localStorage.theme = document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark';
  applyTheme();
});
applyTheme();
