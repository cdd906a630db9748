/** Makes invisible what floats over the page, such as a cookie dialog with its veil, and moves nothing. */
function uncover() {
  const whole = document.body?.innerText.length ?? 0;

  /** @param {HTMLElement} element */
  function covers(element) {
    const { width, height } = element.getBoundingClientRect();
    const text = element.innerText ?? "";
    const isDialog = "dialog, iframe, [role$=dialog], [aria-modal=true]";
    if (element.matches(isDialog) || /cookie|consent/i.test(`${element.id} ${element.className}`)) return true;
    // A page may also live in one fixed box, which covers nothing.
    const isPage = text.length > whole / 2 && element.querySelector("main, h1");
    return !isPage && (/cookie|consent/i.test(text) || (width * height) / (innerWidth * innerHeight) > 0.3);
  }

  /** @param {Document | ShadowRoot} root */
  function clear(root) {
    for (const element of root.querySelectorAll("*")) {
      if (element.shadowRoot) clear(element.shadowRoot);
      if (!(element instanceof HTMLElement) || element.contains(document.body)) continue;
      if (element instanceof HTMLDialogElement && element.matches(":modal")) element.close();
      if (getComputedStyle(element).position !== "fixed" || !covers(element)) continue;
      element.style.setProperty("transition", "none", "important");
      element.style.setProperty("opacity", "0", "important");
    }
  }

  clear(document);
}
