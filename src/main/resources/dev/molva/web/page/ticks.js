// Which steps of a period get a label on the time axis.

import {clock, dayOfYear, month} from './words.js';

/** In the axis's font sizes. */
const LABEL_WIDTH = 6;
const DAY_MINUTES = 1440;
const ROUND_MINUTES = [5, 10, 15, 30, 60, 120, 180, 240, 360, 720, DAY_MINUTES, 2 * DAY_MINUTES, 4 * DAY_MINUTES];

/** As many round times, or days, as fit in `width` font sizes. */
export function ticks({edges, zone}, width) {
  const most = Math.max(width / LABEL_WIDTH, 2);
  const starts = edges.slice(0, -1);
  const minutes = (edges.at(-1) - edges[0]) / 60_000;
  if (zone) {
    const every = Math.ceil(starts.length / most);
    const name = minutes > 365 * DAY_MINUTES ? month : dayOfYear;
    return starts.flatMap((ms, step) => (step % every ? [] : {step: step + 0.5, text: name(ms, zone)}));
  }
  const local = (ms) => ms / 60_000 - new Date(ms).getTimezoneOffset();
  const every = ROUND_MINUTES.find((round) => minutes / round <= most) ?? ROUND_MINUTES.at(-1);
  // A round local time may fall inside a step, since steps are aligned to UTC.
  return starts.flatMap((ms, step) => {
    const length = (edges[step + 1] - ms) / 60_000;
    const ahead = (every - (local(ms) % every)) % every;
    const time = ms + ahead * 60_000;
    return ahead >= length ? [] : {step: step + ahead / length, text: local(time) % DAY_MINUTES ? clock(time) : dayOfYear(time)};
  });
}
