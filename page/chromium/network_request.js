/**
 * Sends a request with the page's cookies. The same-origin mode makes the
 * browser refuse each hop of a redirect that would leave the origin.
 * @param {{method: string, url: string, header?: Record<string, string>, body?: string}} request
 * @param {number} limit the most characters of the answer to take
 */
async function request({ method, url, header, body }, limit) {
  try {
    const response = await fetch(url, { method, headers: header, body, mode: "same-origin", credentials: "same-origin", cache: "no-store" });
    const text = await response.text();
    if (text.length > limit) return { error: "the answer is too large" };
    return { status: response.status, url: response.url, content_type: response.headers.get("content-type") ?? "", body: text };
  } catch (error) {
    return { error: `it failed, or it led off ${location.origin} (${error})` };
  }
}
