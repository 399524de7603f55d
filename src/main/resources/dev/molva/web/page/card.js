// One scored post, with its sentiment terms marked.

import {brandName} from './brands.js';
import {toneOf} from './counts.js';
import {h} from './dom.js';
import {compact, decimal, moment, named, signed, t} from './words.js';

export function card(post, ...extras) {
  const brands = post.brands.map(({brand, label, score, own_account: own}) =>
    own ? h('span.tag', {}, `${brandName(brand)} · ${t.ownAccount}`) : verdict(brandName(brand), label, score));
  return h('article.post', {'data-key': post.key},
    post.key != null && byline(post),
    h('p.text', {dir: 'auto'}, marked(post.text, post.terms)),
    h('footer', {},
      brands.length > 0 ? brands : verdict(t.wholePost, post.label, post.score),
      post.topics.map((topic) => h('span.tag', {}, named('topic', topic))),
      extras));
}

const verdict = (name, label, score) => h(`span.tag.${label}`, {title: t[label]}, name, h('b', {}, signed(score)));

function byline({created_at: created, source, author, retweet, reach, rating, url}) {
  return h('header', {},
    h('time', {datetime: created}, moment(Date.parse(created))),
    h('span', {}, named('source', source)),
    author != null && h('bdi', {}, author),
    retweet === true && h('span', {}, t.retweet),
    rating != null && h('span', {}, `★ ${decimal(rating)}`),
    reach != null && h('span', {}, t.reachOf(compact(reach))),
    // Any other scheme could run a script.
    /^https?:\/\//i.test(url) && h('a', {href: url, target: '_blank', rel: 'noopener noreferrer'}, `${t.open} ↗`));
}

/** Terms are in text order, and their places are counted in code points. */
function marked(text, terms) {
  const characters = [...text];
  const parts = [];
  let done = 0;
  for (const [start, end, value] of terms) {
    if (start < done || end > characters.length) continue;
    parts.push(
      characters.slice(done, start).join(''),
      h(`mark.${toneOf(value)}`, {title: signed(value)}, characters.slice(start, end).join('')));
    done = end;
  }
  return [...parts, characters.slice(done).join('')];
}
