// Reads and writes the values of form controls through jQuery, each of which is named by its id.

/** @param {string} name */
function value(name) {
  const control = $(`#${name}`);
  if (control.is(".ui-slider")) return control.slider(control.slider("option", "range") === true ? "values" : "value");
  if (control.is(".ui-controlgroup")) return control.find(":checked").get().map((input) => input.value);
  return control.val();
}

/** @param {Record<string, unknown>} values names the controls to read */
export const read = (values) => Object.fromEntries(Object.keys(values).map((name) => [name, value(name)]));

/** @param {string} name @param {string[]} options @param {string | string[]} chosen */
export const select = (name, options, chosen) =>
  $(`#${name}`).append(options.map((text) => new Option(text))).val(chosen);

/** @param {string} name @param {"radio" | "checkbox"} type @param {string[]} options @param {string[]} chosen */
export function group(name, type, options, chosen) {
  const button = (value) =>
    $("<label>").text(value).append($("<input>", { type, name, value, checked: chosen.includes(value) }));
  $(`#${name}`).append(options.map(button)).controlgroup().find("input").checkboxradio("option", "icon", false);
}
