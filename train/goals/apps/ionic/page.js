/**
 * Shows values in the page's named controls, and reports each change.
 * @param {Record<string, unknown>} values
 * @param {(changes: Record<string, unknown>) => void} change
 */
export function bind(values, change) {
  for (const control of document.querySelectorAll("ion-app [name]:not(ion-icon, input)")) {
    const name = control.getAttribute("name");
    const property = control.matches("ion-toggle, ion-checkbox") ? "checked" : "value";
    control[property] = values[name];
    for (const type of ["ionChange", "ionInput"]) {
      control.addEventListener(type, ({ target }) => target === control && change({ [name]: control[property] }));
    }
  }
}
