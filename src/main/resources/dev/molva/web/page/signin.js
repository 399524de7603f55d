// Trades the service's token for a session cookie.

import {post, Refusal} from './api.js';
import {byId} from './dom.js';
import {t} from './words.js';

const dialog = byId('sign-in');
const form = dialog.querySelector('form');

export function askForToken() {
  if (!dialog.open) dialog.showModal();
}

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  try {
    await post('session', {token: form.elements.token.value.trim()});
    location.reload();
  } catch (failure) {
    form.querySelector('[role=alert]').textContent = failure instanceof Refusal ? t.wrongToken : t.offline;
  }
});
