// The box to try a text. Nothing is stored or counted.

import {post, Refusal} from './api.js';
import {card} from './card.js';
import {byId, fill, h} from './dom.js';
import {t} from './words.js';

const form = byId('trial').querySelector('form');
const verdict = byId('verdict');

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  const button = form.querySelector('button');
  button.disabled = true;
  try {
    const close = h('button.clear', {'data-key': '', 'aria-label': t.close, click: () => fill(verdict)}, '×');
    fill(verdict, card(await post('score', {text: form.elements.text.value}), close));
  } catch (failure) {
    fill(verdict, h('p.nothing.negative', {}, failure instanceof Refusal ? failure.message : t.offline));
  } finally {
    button.disabled = false;
  }
});
