// Sends the values that a widget library gives to the harness, which judges by them.

/** @typedef {Record<string, unknown>} Values */

/** @param {unknown} value */
const text = (value) => (Array.isArray(value) ? value.map(String).sort().join(",") : String(value ?? ""));

/**
 * Returns a function that sends the values that differ from the defaults. PUT replaces the row, and POST adds one.
 * @param {"PUT" | "POST"} method
 * @param {string} row
 * @param {Values} defaults
 * @returns {(values: Values) => void}
 */
export function sender(method, row, defaults) {
  const before = Object.fromEntries(Object.entries(defaults).map(([name, value]) => [name, text(value)]));
  return (values) => {
    const changed = Object.keys(before).filter((name) => text(values[name]) !== before[name]);
    // The request blocks, so that the state is complete whenever the browser closes.
    const request = new XMLHttpRequest();
    request.open(method, `/state/${row}`, false);
    request.send(JSON.stringify(Object.fromEntries(changed.map((name) => [name, text(values[name]) || "none"]))));
    if (method === "PUT") sessionStorage.setItem(row, JSON.stringify(values));
  };
}

/**
 * Returns the values last put in a row, so that a page shows them when it is opened again.
 * @param {string} row
 * @returns {Values}
 */
export const kept = (row) => JSON.parse(sessionStorage.getItem(row) ?? "{}");

/**
 * Returns a row's current values, and a function that changes some of them and puts the row.
 * @param {string} row
 * @param {Values} defaults
 * @param {(values: Values) => void} [changed] is called after each change
 * @returns {[Values, (changes: Values) => void]}
 */
export function live(row, defaults, changed) {
  const send = sender("PUT", row, defaults);
  const values = { ...defaults, ...kept(row) };
  const change = (changes) => {
    send(Object.assign(values, changes));
    changed?.(values);
  };
  return [values, change];
}

/**
 * Records an action, such as deleting a table's row, as a numbered row. Empty values are left out.
 * @param {string} row
 * @param {Values} values
 */
export const record = (row, values) =>
  sender("POST", row, Object.fromEntries(Object.keys(values).map((name) => [name, ""])))(values);
