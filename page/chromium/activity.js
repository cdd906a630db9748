// Notes what a document is still doing, so that waiting can end as soon as it
// stops. It runs before the page's own scripts and changes nothing they see.
(() => {
  const key = Symbol.for("dowse.activity");
  if (key in window) return;
  const { setTimeout: startTimer, clearTimeout: stopTimer, setInterval: startInterval } = window;
  const nextFrame = window.requestAnimationFrame.bind(window);
  const whenIdle = window.requestIdleCallback.bind(window);

  // A timer that timers started this many times over is a clock, not a delay.
  const clockDepth = 3;
  /** @type {Map<number, {delay: number, clock: boolean}>} */
  const timers = new Map();
  let depth = 0;
  let changes = 0;

  const observer = new MutationObserver((records) => {
    // Animations rewrite styles for ever.
    if (records.some((record) => record.attributeName !== "style")) changes++;
  });
  /** @type {Set<Element>} */
  const animated = new Set();
  /** @param {Node} root */
  const observe = (root) => {
    observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
    for (const type of ["transitionrun", "animationstart"]) {
      root.addEventListener(type, ({ target }) => animated.add(/** @type {Element} */ (target)), true);
    }
  };
  observe(document);

  /**
   * @template {Function} F
   * @param {F} original
   * @param {(original: F, self: any, args: any[]) => any} apply
   */
  const wrap = (original, apply) => new Proxy(original, { apply });

  Element.prototype.attachShadow = wrap(Element.prototype.attachShadow, (original, self, args) => {
    const root = Reflect.apply(original, self, args);
    observe(root);
    changes++;
    return root;
  });

  Element.prototype.animate = wrap(Element.prototype.animate, (original, self, args) => {
    animated.add(self);
    return Reflect.apply(original, self, args);
  });

  const moved = ["opacity", "visibility", "transform", "scale", "height"];
  /**
   * Knows the short animation by which a menu or a dialog comes or goes.
   * @param {Animation} animation
   */
  const isPassing = ({ playState, effect }) =>
    playState === "running" &&
    effect instanceof KeyframeEffect &&
    Number(effect.getComputedTiming().endTime) <= 600 &&
    effect.getKeyframes().some((frame) => moved.some((name) => name in frame));
  const isMoving = () => {
    for (const element of animated) {
      // A ripple or a spinner holds no words.
      const hasWords = element.textContent?.trim() || element.querySelector("slot");
      if (hasWords && element.getAnimations().some(isPassing)) return true;
      animated.delete(element);
    }
    return false;
  };

  /** @param {boolean} repeats */
  const tracked = (repeats) =>
    wrap(repeats ? startInterval : startTimer, (original, self, [handler, wait, ...rest]) => {
      if (typeof handler !== "function") return Reflect.apply(original, self, [handler, wait, ...rest]);
      const level = depth + 1;
      const delay = Number(wait) || 0;
      const id = Reflect.apply(original, self, [
        () => {
          if (!repeats) timers.delete(id);
          depth = repeats ? clockDepth : level;
          try {
            handler.apply(window, rest);
          } finally {
            depth = 0;
          }
        },
        wait,
      ]);
      timers.set(id, { delay, clock: repeats || level > clockDepth });
      return id;
    });
  window.setTimeout = tracked(false);
  window.setInterval = tracked(true);
  for (const name of /** @type {const} */ (["clearTimeout", "clearInterval"])) {
    window[name] = wrap(stopTimer, (original, self, args) => {
      timers.delete(args[0]);
      return Reflect.apply(original, self, args);
    });
  }

  /**
   * Adds up this document and the frames that share its origin.
   * @param {number} longest the longest delay that is worth waiting for, in milliseconds
   * @returns {{changes: number, delayed: boolean, ticking: boolean, unseen: boolean}}
   */
  const report = (longest) => {
    const worthwhile = [...timers.values()].filter((timer) => timer.delay <= longest);
    const sum = { changes, delayed: worthwhile.some((timer) => !timer.clock), ticking: worthwhile.some((timer) => timer.clock), unseen: false };
    for (let i = 0; i < window.length; i++) {
      try {
        const inner = Reflect.get(window[i], key).report(longest);
        sum.changes += inner.changes;
        sum.delayed ||= inner.delayed;
        sum.ticking ||= inner.ticking;
        sum.unseen ||= inner.unseen;
      } catch {
        sum.unseen = true; // the frame is from another origin
      }
    }
    return sum;
  };

  /**
   * Reports after the next frame and the work queued behind it, such as a
   * framework's rendering in slices. A document that is not being drawn has no
   * frames, so a timer stands in.
   * @param {number} longest
   */
  const probe = async (longest) => {
    const busy = await new Promise((resolve) => {
      const fallback = startTimer(() => resolve(false), 60);
      nextFrame(() => {
        stopTimer(fallback);
        whenIdle((idle) => resolve(idle.didTimeout), { timeout: 200 });
      });
    });
    const sum = report(longest);
    return { ...sum, delayed: sum.delayed || busy, moving: isMoving(), parsing: document.readyState === "loading" };
  };
  Object.defineProperty(window, key, { value: { report, probe } });
})();
