/**
 * Presses this element, or scrolls the page and its scroll boxes to their ends.
 * @this {Element}
 * @param {boolean} press
 */
async function askForMore(press) {
  const drawn = () =>
    new Promise((resolve) => {
      requestAnimationFrame(() => setTimeout(resolve));
      setTimeout(resolve, 100);
    });
  if (press) {
    this.scrollIntoView({ block: "center", behavior: "instant" });
    this.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, composed: true }));
    return;
  }
  /** @param {Element} box */
  const scrolls = (box) => box.scrollHeight > box.clientHeight && (box === document.scrollingElement || /auto|scroll/.test(getComputedStyle(box).overflowY));
  const mostScreens = 12;
  // A screen at a time, since a tall footer would hide the list's end from a
  // jump; and from a little above, so that a page already at its end still moves.
  await Promise.all(
    [...document.querySelectorAll("*")].filter(scrolls).map(async (box) => {
      const end = box.scrollHeight - box.clientHeight;
      const screen = Math.max(box.clientHeight, 1);
      const start = Math.max(Math.min(box.scrollTop, end - screen / 2), end - mostScreens * screen);
      for (let top = start; top < end + screen; top += screen) {
        box.scrollTo({ top: Math.min(top, end), behavior: "instant" });
        await drawn();
      }
    }),
  );
}
