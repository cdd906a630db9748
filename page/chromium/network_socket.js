// Has each message that a WebSocket is to send judged first, since the browser cannot pause one. Messages keep their
// order. It runs in documents and in workers.
(() => {
  if (!("setInterval" in globalThis)) return; // a worker that has yet to start
  const key = Symbol.for("dowse.socket");
  /** @type {((question: string) => void) | undefined} */
  const ask = Reflect.get(globalThis, "dowseSocket");
  Reflect.deleteProperty(globalThis, "dowseSocket");
  if (key in globalThis || !ask) return;
  // Few browsers have it, so a page that misses it takes a WebSocket.
  Reflect.deleteProperty(globalThis, "WebSocketStream");

  const mostBytes = 32768;
  /** @type {Map<number, (send: boolean) => void>} */
  const waiting = new Map();
  /** @type {WeakMap<WebSocket, Promise<unknown>>} */
  const queues = new WeakMap();
  let asked = 0;

  // A heartbeat is sent by an interval, or by a timer that is longer than a pause in typing.
  let ticking = false;
  for (const [name, least] of /** @type {const} */ ([["setInterval", 0], ["setTimeout", 5000]])) {
    const patched = new Proxy(globalThis[name], {
      apply(original, self, args) {
        const [handler, wait = 0, ...rest] = args;
        if (typeof handler !== "function" || wait < least) return Reflect.apply(original, self, args);
        const tick = () => {
          ticking = true;
          try {
            handler.apply(globalThis, rest);
          } finally {
            ticking = false;
          }
        };
        return Reflect.apply(original, self, [tick, wait]);
      },
    });
    Reflect.set(globalThis, name, patched);
  }

  /**
   * Copies a message, since the page may write over its buffer while it waits.
   * @type {(data: any) => string | Uint8Array | Blob}
   */
  const copy = (data) => {
    if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
    const kind = data?.[Symbol.toStringTag]; // instanceof fails for what another frame has made
    if (kind === "ArrayBuffer") return new Uint8Array(data).slice();
    return kind === "Blob" || kind === "File" ? data : String(data);
  };

  /** @type {(socket: WebSocket, data: string | Uint8Array | Blob, clocked: boolean) => Promise<boolean>} */
  const judged = async (socket, data, clocked) => {
    let start = data.slice(0, mostBytes);
    if (typeof start !== "string" && "arrayBuffer" in start) start = new Uint8Array(await start.arrayBuffer());
    const content = typeof start === "string" ? { text: start } : { bytes: btoa(String.fromCharCode(...start)) };
    return new Promise((resolve) => {
      waiting.set(++asked, resolve);
      ask(JSON.stringify({ id: asked, url: socket.url, clocked, ...content }));
    });
  };

  /** @type {(socket: WebSocket, work: () => unknown) => void} */
  const enqueue = (socket, work) => {
    /** @type {Promise<unknown>} */
    const queue = (queues.get(socket) ?? Promise.resolve())
      .then(work)
      .catch(console.error)
      .then(() => queues.get(socket) === queue && queues.delete(socket));
    queues.set(socket, queue);
  };

  WebSocket.prototype.send = new Proxy(WebSocket.prototype.send, {
    apply(original, socket, args) {
      if (socket.readyState !== WebSocket.OPEN || args.length === 0) return Reflect.apply(original, socket, args);
      const data = copy(args[0]);
      const clocked = ticking;
      enqueue(socket, async () => (await judged(socket, data, clocked)) && Reflect.apply(original, socket, [data]));
    },
  });
  WebSocket.prototype.close = new Proxy(WebSocket.prototype.close, {
    apply(original, socket, args) {
      if (!queues.has(socket)) return Reflect.apply(original, socket, args);
      enqueue(socket, () => Reflect.apply(original, socket, args));
    },
  });

  /** @type {(id: number, send: boolean) => void} */
  const answer = (id, send) => {
    waiting.get(id)?.(send);
    waiting.delete(id);
  };
  Object.defineProperty(globalThis, key, { value: answer });
})();
