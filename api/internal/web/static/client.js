// Calls to the API, and the token that they carry.

const tokenKey = "dowse-token";

// The token ends with the tab. Any later server on this port could read localStorage, where earlier versions kept it.
localStorage.removeItem(tokenKey);

export const hasToken = () => sessionStorage.getItem(tokenKey) !== null;

/** @param {string} token */
export const signIn = (token) => sessionStorage.setItem(tokenKey, token);

export function signOut() {
  sessionStorage.removeItem(tokenKey);
  dispatchEvent(new Event("signedout"));
}

/**
 * Sends a request, and throws the detail of a problem.
 * @param {string} method
 * @param {string} path below /v1/
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
export async function send(method, path, body, signal) {
  const headers = { Authorization: `Bearer ${sessionStorage.getItem(tokenKey)}`, "Content-Type": "application/json" };
  const response = await fetch(`v1/${path}`, { method, headers, body: JSON.stringify(body), signal }).catch(() => {
    throw new Error("dowse does not answer; check that dowse serve is still running");
  });
  if (response.status === 401) signOut();
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `the server answered with status ${response.status}`);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>} the JSON of the answer
 */
export const call = async (method, path, body, signal) => (await send(method, path, body, signal)).json();

/** @param {string} name */
export const watchPath = (name) => `watches/${encodeURIComponent(name)}`;
