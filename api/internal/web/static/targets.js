// The targets of a watch's alerts. A stored one is known only by its name, since its address is a secret.

import { button, h } from "./dom.js";

/** @param {string[]} names of the stored targets */
export function targetsEditor(names) {
  const list = h("div", "targets");
  /** @type {string[]} */
  const removed = [];

  function addressRow(required = false) {
    const address = h("input", {
      required, ariaLabel: "Address of a target", placeholder: "ntfy://my-topic", spellcheck: false,
      autocapitalize: "off", autocomplete: "off",
    });
    return h("div", "target", address, button("Remove", () => address.parentElement?.remove(), "quiet"));
  }

  /** @param {string} name */
  function storedRow(name) {
    /** @param {HTMLElement[]} instead */
    function drop(...instead) {
      removed.push(name);
      row.replaceWith(...instead);
      instead[0]?.querySelector("input")?.focus();
    }
    const replace = button("Replace", () => drop(addressRow(true)), "quiet");
    const row = h("div", "target", h("code", {}, name), replace, button("Remove", () => drop(), "quiet"));
    return row;
  }

  function value() {
    const added = [...list.querySelectorAll("input")].map((input) => input.value.trim()).filter(Boolean);
    if (removed.length < names.length) return { add_notify: added, remove_notify: [...removed] };
    return { notify: added };
  }

  const add = () => list.appendChild(addressRow()).querySelector("input")?.focus();
  list.append(...(names.length ? names.map(storedRow) : [addressRow()]));
  const element = h(
    "div",
    { className: "labelled", id: "notify", role: "group", ariaLabel: "Send alerts to" },
    h("span", {}, "Send alerts to"),
    list,
    h("small", {}, "A webhook, Slack or Discord URL, ntfy://TOPIC, telegram://TOKEN/CHAT or smtp://HOST?to=ADDRESS"),
    h("div", {}, button("+ Add a target", add, "quiet add")),
  );
  return { element, value };
}
