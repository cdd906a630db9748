// Reads and writes the values of UI5 controls, each of which is named by its id.

/** @param {any} control */
export function read(control) {
  switch (control.localName) {
    case "ui5-switch":
    case "ui5-checkbox":
      return control.checked;
    case "ui5-multi-combobox":
      return control.items.filter((item) => item.selected).map((item) => item.text);
    case "div":
      return [...control.children].find((radio) => radio.checked).text;
    default:
      return control.value;
  }
}

/** @param {any} control @param {any} value */
export function write(control, value) {
  switch (control.localName) {
    case "ui5-switch":
    case "ui5-checkbox":
      control.checked = value;
      break;
    case "ui5-multi-combobox":
      for (const item of control.children) item.selected = value.includes(item.text);
      break;
    case "div":
      for (const radio of control.children) radio.checked = radio.text === value;
      break;
    default:
      control.value = value;
  }
}
