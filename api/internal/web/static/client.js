// Calls to the API, and the token that they carry.

const tokenKey = "dowse-token";

// The token ends with the tab. Any later server on this port could read localStorage, where earlier versions kept it.
localStorage.removeItem(tokenKey);

export const hasToken = () => sessionStorage.getItem(tokenKey) !== null;

/**
 * Keeps a token if the server takes it, and says whether it does.
 * @param {string} token
 */
export async function signIn(token) {
  const { status } = await request(token, "GET", "watches?limit=1");
  if (status !== 401) sessionStorage.setItem(tokenKey, token);
  return status !== 401;
}

export function signOut() {
  sessionStorage.removeItem(tokenKey);
  dispatchEvent(new Event("signedout"));
}

/** An answer other than success. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {string} [detail]
   */
  constructor(status, detail = `the server answered with status ${status}`) {
    super(detail);
    this.status = status;
  }
}

/**
 * @param {string | null} token
 * @param {string} method
 * @param {string} path below /v1/
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
function request(token, method, path, body, signal) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  return fetch(`v1/${path}`, { method, headers, body: JSON.stringify(body), signal }).catch(() => {
    throw signal?.aborted ? signal.reason : new Error("dowse does not answer; check that its server is still running");
  });
}

/**
 * Sends a request, and throws a Problem unless it succeeds.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
export async function send(method, path, body, signal) {
  const response = await request(sessionStorage.getItem(tokenKey), method, path, body, signal);
  if (response.status === 401) signOut();
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new Problem(response.status, problem.detail);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>} the JSON of the answer
 */
export async function call(method, path, body, signal) {
  const answer = await (await send(method, path, body, signal)).json();
  signal?.throwIfAborted();
  return answer;
}

/**
 * Gets a CSV file. Without the byte order mark, Excel would not read it as UTF-8.
 * @param {string} path
 */
export const spreadsheet = async (path) =>
  new Blob(["\uFEFF", await (await send("GET", path)).blob()], { type: "text/csv" });

/** Returns a function that gives a new signal, and aborts the one before. */
export function latestOnly() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

/** @param {string} name */
export const watchPath = (name) => `watches/${encodeURIComponent(name)}`;
