// Talking to `urok serve`. Addresses are relative, so each carries the page's token.

/** The server's sentence on why something cannot be done. */
export class Refusal extends Error {}

/** The server does not answer, or is another one than that which made this page. */
export class ServerGone extends Error {}

/** @typedef {Record<string, string | number | null | undefined>} Query */

/** @param {Query} query An empty value is left out. */
export function queryText(query) {
  const given = Object.entries(query).filter(([, value]) => value);
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}

/**
 * @param {string} path
 * @param {Query} [query]
 */
export function addressOf(path, query = {}) {
  return new URL(`api/${path}?${queryText(query)}`, location.href);
}

/**
 * A form is sent as it is, and anything else as JSON.
 * @param {string | URL} path
 * @param {{body?: object, method?: string, signal?: AbortSignal}} [request]
 */
export async function ask(path, { body, method = body ? "POST" : "GET", signal } = {}) {
  const payload =
    !body || body instanceof FormData ? body : new Blob([JSON.stringify(body)], { type: "application/json" });
  const answer = await fetch(path instanceof URL ? path : addressOf(path), { method, body: payload, signal })
    .then((response) => (response.status === 403 ? Promise.reject() : response.text()))
    .then(readAnswer, () => new ServerGone());
  signal?.throwIfAborted();
  if (answer instanceof Error) throw answer;
  return answer;
}

/** @param {string} text */
function readAnswer(text) {
  try {
    const answer = JSON.parse(text);
    return answer?.refusal ? new Refusal(answer.refusal) : answer;
  } catch {
    // A request of the wrong shape is turned down in plain text.
    return new Refusal(text);
  }
}

/**
 * Opens a socket until `signal` ends, and gives the function that sends on it.
 * @template Message
 * @param {URL} address
 * @param {AbortSignal} signal
 * @param {(message: Message) => unknown} onMessage
 */
export function connect(address, signal, onMessage) {
  signal.throwIfAborted();
  const socket = new WebSocket(address.href.replace(/^http/, "ws"));
  const opened = new Promise((resolve) => socket.addEventListener("open", resolve));
  /** @param {MessageEvent<string>} event */
  const receive = ({ data }) => {
    const message = readAnswer(data);
    if (message instanceof Error) reportError(message);
    else onMessage(message);
  };
  socket.addEventListener("message", receive, { signal });
  // A socket that the page's own unloading breaks is no news.
  socket.addEventListener("close", () => setTimeout(reportError, 300, new ServerGone()), { signal });
  signal.addEventListener("abort", () => opened.then(() => socket.close()));
  return (/** @type {object} */ message) => opened.then(() => socket.send(JSON.stringify(message)));
}
