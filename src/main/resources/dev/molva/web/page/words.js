// The reader's language: the page's words, and its numbers and times.

import en from './en.js';
import ru from './ru.js';

const WORDS = {en, ru};
export const language = (localStorage.language ?? navigator.language).startsWith('ru') ? 'ru' : 'en';
export const t = WORDS[language];

export function switchLanguage() {
  localStorage.language = language === 'ru' ? 'en' : 'ru';
  location.reload();
}

/** A bundled topic, source or sector in the reader's language, and any other as it is spelled. */
export const named = (group, id) => (Object.hasOwn(t[group], id) ? t[group][id] : id);

export function translatePage() {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll('[data-text], [data-label]')) {
    const {text, label, placeholder} = element.dataset;
    if (text) element.textContent = t[text];
    if (label) element.ariaLabel = t[label];
    if (label && element.matches('a, button')) element.title = t[label];
    if (placeholder) element.placeholder = t[placeholder];
  }
}

const number = (options) => {
  const format = new Intl.NumberFormat(t.locale, options);
  return (value) => format.format(value).replace('-', '−');
};
const whole = number({maximumFractionDigits: 0});
export const compact = number({notation: 'compact', maximumFractionDigits: 1});
export const amount = (value) => (value < 100_000 ? whole(value) : compact(value));
export const signed = number({signDisplay: 'exceptZero', minimumFractionDigits: 2, maximumFractionDigits: 2});
export const percent = number({style: 'percent'});
export const decimal = number({maximumFractionDigits: 1});

const time = (options) => new Intl.DateTimeFormat(t.locale, options);
const DAY = {day: 'numeric', month: 'short'};
const CLOCK = {hour: '2-digit', minute: '2-digit'};
const yearOf = (ms) => (new Date(ms).getFullYear() === new Date().getFullYear() ? undefined : 'numeric');
const isToday = (ms) => new Date(ms).toDateString() === new Date().toDateString();

export const clock = time(CLOCK).format;
export const dayOfYear = (ms, timeZone) => time({...DAY, timeZone}).format(ms);
export const month = (ms, timeZone) => time({month: '2-digit', year: 'numeric', timeZone}).format(ms);
const day = (ms) => time({...DAY, year: yearOf(ms)}).format(ms);
export const moment = (ms) => (isToday(ms) ? clock(ms) : `${day(ms)}, ${clock(ms)}`);

/** From `start` up to `end`. With a zone, these are whole days of that zone. */
export function span(start, end, timeZone) {
  if (timeZone) return time({...DAY, year: yearOf(start), timeZone}).formatRange(start, end - 1);
  return day(start) === day(end - 1)
    ? `${day(start)}, ${clock(start)}–${clock(end)}`
    : `${day(start)}, ${clock(start)} – ${day(end)}, ${clock(end)}`;
}

export function duration(ms) {
  const [unit, size] = ms < 7_200_000 ? ['minute', 60_000] : ms < 172_800_000 ? ['hour', 3_600_000] : ['day', 86_400_000];
  return number({style: 'unit', unit})(Math.floor(ms / size));
}
