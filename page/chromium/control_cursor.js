/**
 * Draws a dot where the mouse is, which takes no clicks.
 * @param {number} x
 * @param {number} y
 */
function showCursor(x, y) {
  const dot = document.querySelector("dowse-cursor") ?? document.documentElement.appendChild(document.createElement("dowse-cursor"));
  /** @type {HTMLElement} */ (dot).style.cssText = `position:fixed;left:${x - 8}px;top:${y - 8}px;width:16px;height:16px;
    border-radius:50%;background:#d60056b0;outline:2px solid #fff;pointer-events:none;z-index:2147483647`;
}
