// Connects the page's form to the harness. The form "view" is a set of filters, which apply as they change.
import "/node_modules/@shoelace-style/shoelace/cdn/shoelace.js";
import { kept, sender } from "/shared/state.js";

const form = document.forms[0];
const row = form.dataset.row;
const fields = [...form.querySelectorAll("[name]:not(sl-tab-panel)")];
await Promise.all(fields.map((field) => field.updateComplete));

/** @param {Element} field */
const property = (field) => (field.matches("sl-switch, sl-checkbox") ? "checked" : "value");
const values = () => Object.fromEntries(fields.map((field) => [field.getAttribute("name"), field[property(field)]]));
const send = sender(form.dataset.method, row, values());
for (const field of fields) field[property(field)] = kept(row)[field.getAttribute("name")] ?? field[property(field)];

function applyFilters() {
  send(values());
  const chosen = Object.entries(values()).filter(([, value]) => value && String(value));
  form.querySelector("output").textContent = `Showing rooms for ${chosen.map((pair) => pair.join(": ")).join("; ")}`;
}

/** Menus and trees have no value of their own. @param {CustomEvent} event */
function choose({ target, detail }) {
  const item = detail.item ?? detail.selection[0];
  const field = item?.closest("[name]") ?? target;
  field.value = item?.getAttribute("value");
  applyFilters();
}

if (row === "view") {
  for (const event of ["sl-change", "sl-input"]) form.addEventListener(event, applyFilters);
  for (const event of ["sl-select", "sl-selection-change"]) form.addEventListener(event, choose);
}
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (row === "view") return;
  send(values());
  document.querySelector("sl-alert").show();
  if (form.dataset.method === "POST") form.remove();
});
