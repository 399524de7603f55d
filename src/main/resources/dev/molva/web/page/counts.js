// Arithmetic on, and the bar for, counts of the form {negative, neutral, positive}.

import {h} from './dom.js';
import {amount, t} from './words.js';

export const LABELS = ['negative', 'neutral', 'positive'];

export const volume = (counts) => counts.negative + counts.neutral + counts.positive;

/** Null with no mentions: silence is not a sentiment of zero. */
export const net = (counts) => (volume(counts) ? (counts.positive - counts.negative) / volume(counts) : null);

const ENOUGH_MENTIONS = 20;
const LONGEST_POOL = 8;

/**
 * Net sentiment at each step. A few posts would swing it from end to end, so a quiet step is pooled
 * with the quiet steps just before it. A busy step, such as a spike, stands alone.
 */
export function netLine(steps) {
  const isQuiet = (counts) => volume(counts) < ENOUGH_MENTIONS;
  return steps.map((own, step) => {
    const pool = {...own};
    for (const earlier of steps.slice(Math.max(step + 1 - LONGEST_POOL, 0), step).reverse()) {
      if (!isQuiet(pool) || !isQuiet(earlier)) break;
      LABELS.forEach((label) => (pool[label] += earlier[label]));
    }
    return volume(own) ? net(pool) : null;
  });
}

export const toneOf = (value) => (value <= -0.005 ? 'negative' : value >= 0.005 ? 'positive' : 'neutral');

/** The three labels side by side, in a bar whose full width stands for `most`. */
export function bar(counts, most) {
  const title = LABELS.map((label) => `${t[label]}: ${amount(counts[label])}`).join('\n');
  const part = (label) => h(`i.${label}`, {style: {width: `${(100 * counts[label] / (most || 1)).toFixed(1)}%`}});
  return h('span.bar', {title}, LABELS.map(part));
}
