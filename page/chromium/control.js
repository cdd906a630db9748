/**
 * What input events cannot do for an element: find a free point on it, and
 * work the pickers that a browser draws outside the page.
 * @this {HTMLElement}
 * @param {string} task
 * @param {any} given
 */
async function control(task, given) {
  if (!this.isConnected) return { gone: true };
  const root = /** @type {Document | ShadowRoot} */ (this.getRootNode());
  const field = /** @type {HTMLInputElement} */ (this);
  const drawn = () =>
    new Promise((resolve) => {
      requestAnimationFrame(() => requestAnimationFrame(resolve));
      setTimeout(resolve, 100);
    });
  /** @type {(inner: Element) => Element | null} */
  const around = (inner) => inner.assignedSlot ?? inner.parentElement ?? /** @type {ShadowRoot} */ (inner.getRootNode()).host ?? null;
  /** @type {(outer: Element, inner: Element | null) => boolean} */
  const holds = (outer, inner) => !!inner && (outer.contains(inner) || holds(outer, around(inner)));
  /** @type {(x: number, y: number) => boolean} */
  const reaches = (x, y) => {
    const hit = root.elementFromPoint(x, y);
    // Text in a slot belongs to the host.
    const slotted = root instanceof ShadowRoot && hit === root.host && !!this.querySelector("slot");
    return slotted || [this, ...(field.labels ?? [])].some((own) => holds(own, hit));
  };
  const freePoint = () => {
    for (const box of this.getClientRects()) {
      for (const [across, down] of [[0.5, 0.5], [0.15, 0.5], [0.85, 0.5], [0.5, 0.15], [0.5, 0.85]]) {
        const [x, y] = [box.left + box.width * across, box.top + box.height * down];
        if (reaches(x, y)) return { x, y };
      }
    }
    return null;
  };
  const announce = () => ["input", "change"].forEach((type) => this.dispatchEvent(new Event(type, { bubbles: true, composed: true })));

  switch (task) {
    case "aim": {
      let point = window === top ? freePoint() : null;
      for (const block of /** @type {const} */ (["center", "start", "end"])) {
        if (point) break;
        this.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
        await drawn();
        point = freePoint();
      }
      return point ?? { covered: true };
    }
    case "leave frame": {
      const [box, style] = [this.getBoundingClientRect(), getComputedStyle(this)];
      const x = given.x + box.left + this.clientLeft + parseFloat(style.paddingLeft);
      const y = given.y + box.top + this.clientTop + parseFloat(style.paddingTop);
      return reaches(x, y) ? { x, y } : { covered: true };
    }
    case "focus":
      if (!holds(this, root.activeElement)) this.focus();
      if (given && field.select) field.select();
      else if (given) this.ownerDocument.getSelection()?.selectAllChildren(this);
      return { covered: !holds(this, root.activeElement) };
    case "typing": {
      let active = this.ownerDocument.activeElement;
      while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
      const input = /** @type {HTMLInputElement | null} */ (active);
      const takesText = !!input?.matches(":read-write") && !!input.select;
      if (takesText && given) input?.select();
      return { text: takesText ? "yes" : "" };
    }
    case "is under":
      return { covered: !reaches(given.x, given.y) };
    case "set":
      field.value = given;
      announce();
      return {};
    case "choose":
      if (this instanceof HTMLOptionElement) this.selected = given;
      for (const type of ["input", "change"]) this.closest("select")?.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
      return {};
    case "value":
      return { text: field.value };
    case "objection": {
      const refused = [...(field.form?.elements ?? [])].map((e) => /** @type {HTMLInputElement} */ (e)).find((e) => e.willValidate && !e.validity.valid);
      const checked = refused && !field.form?.noValidate && !field.formNoValidate;
      return { text: checked ? `${refused.labels?.[0]?.innerText.trim() || refused.name}: ${refused.validationMessage}` : "" };
    }
    default:
      this.scrollIntoView({ block: "center", behavior: "instant" });
      return {};
  }
}
