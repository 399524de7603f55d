// Mentions by topic and by source. A row narrows the posts.

import {bar, volume} from './counts.js';
import {byId, fill, h, nothing, reveal} from './dom.js';
import {toggle, view} from './view.js';
import {amount, named, t} from './words.js';

export function showBreakdowns({topics, sources}) {
  show('topics', 'topic', topics.filter(isPresent));
  show('sources', 'source', sources.filter(isPresent));
  // The windows break down only the plain count.
  const plain = (view().count ?? 'all') === 'all';
  document.querySelectorAll('.pair small').forEach((note) => fill(note, !plain && t.counts.all));
}

const isPresent = ({now}) => volume(now) > 0;

/** The windows sum the sources that they do not name under a name that no post has. */
const isRest = (facet, name) => facet === 'source' && name === 'other';

function show(id, facet, rows) {
  const most = Math.max(...rows.map(({now}) => volume(now)));
  const pick = (name) => () => {
    toggle(facet, name);
    reveal('reading');
  };
  fill(
    byId(id),
    rows.length === 0 && nothing(t.none),
    rows.map(({name, now, before}) =>
      h('button.row', {'data-key': name, 'aria-pressed': view()[facet] === name, disabled: isRest(facet, name) ? '' : null, click: pick(name)},
        h('span.name', {title: named(facet, name)}, named(facet, name)),
        bar(now, most),
        h('span.figure', {title: t.was(amount(volume(before)))}, amount(volume(now))))));
}
