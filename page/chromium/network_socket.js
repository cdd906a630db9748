// Has each text that a WebSocket is to send judged first, since the browser cannot pause one. Messages keep their order.
(() => {
  const key = Symbol.for("dowse.socket");
  /** @type {((question: string) => void) | undefined} */
  const ask = Reflect.get(window, "dowseSocket");
  if (key in window || !ask) return;
  Reflect.deleteProperty(window, "dowseSocket");

  /** @type {Map<number, (send: boolean) => void>} */
  const waiting = new Map();
  /** @type {WeakMap<WebSocket, Promise<unknown>>} */
  const queues = new WeakMap();
  let asked = 0;

  /** @type {(socket: WebSocket, text: string) => Promise<boolean>} */
  const judged = (socket, text) =>
    new Promise((resolve) => {
      waiting.set(++asked, resolve);
      ask(JSON.stringify({ id: asked, url: socket.url, body: text.slice(0, 32768) }));
    });

  /** @type {(socket: WebSocket, work: () => unknown) => void} */
  const enqueue = (socket, work) => {
    /** @type {Promise<unknown>} */
    const queue = (queues.get(socket) ?? Promise.resolve())
      .then(work)
      .catch(console.error)
      .then(() => queues.get(socket) === queue && queues.delete(socket));
    queues.set(socket, queue);
  };

  for (const name of /** @type {const} */ (["send", "close"])) {
    const patched = new Proxy(WebSocket.prototype[name], {
      apply(original, socket, args) {
        const isText = name === "send" && typeof args[0] === "string" && socket.readyState === WebSocket.OPEN;
        if (!isText && !queues.has(socket)) return Reflect.apply(original, socket, args);
        enqueue(socket, async () => (!isText || (await judged(socket, args[0]))) && Reflect.apply(original, socket, args));
      },
    });
    Reflect.set(WebSocket.prototype, name, patched);
  }

  /** @type {(id: number, send: boolean) => void} */
  const answer = (id, send) => {
    waiting.get(id)?.(send);
    waiting.delete(id);
  };
  Object.defineProperty(window, key, { value: answer });
})();
