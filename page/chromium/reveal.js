// Has the browser lay out what "content-visibility: auto" lets it skip while
// out of view. An animation does that without changing the markup.
(() => {
  /** @param {Document | ShadowRoot} root */
  const reveal = (root) => {
    for (const element of root.querySelectorAll("*")) {
      if (getComputedStyle(element).contentVisibility === "auto") {
        element.animate({ contentVisibility: ["visible", "visible"] }, { fill: "forwards" });
      }
      if (element.shadowRoot) reveal(element.shadowRoot);
    }
  };
  reveal(document);
})();
