// Calls to the service. Addresses are relative, so that a proxy may serve the page under any path.

export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

const PATIENCE_MS = 30_000;

export const query = (parameters) =>
  new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null));

export const address = (path, parameters = {}) => `api/${path}?${query(parameters)}`;

export const get = (path, parameters) => call(address(path, parameters));

export const post = (path, body) =>
  call(address(path), {method: 'POST', headers: {'Content-Type': 'application/json'}, body: JSON.stringify(body)});

async function call(url, options) {
  const response = await fetch(url, {...options, signal: AbortSignal.timeout(PATIENCE_MS)});
  if (!response.ok) throw new Refusal(response.status, await response.text());
  return response.json();
}
