// Mounts a page made of a React library, and connects its values to the harness.
import htm from "/node_modules/htm/dist/htm.module.js";
import { live } from "/shared/state.js";

/** Stands in for JSX, so that the pages need no build. */
export const html = htm.bind(React.createElement);

/** @param {object} element */
export const mount = (element) => ReactDOM.createRoot(document.getElementById("app")).render(element);

/**
 * Holds the values of a row that applies at once. Returns them, and a function that changes some.
 * @param {string} row
 * @param {Record<string, unknown>} defaults
 */
export function useLive(row, defaults) {
  const [, redraw] = React.useReducer((count) => count + 1, 0);
  const [state] = React.useState(() => live(row, defaults, redraw));
  return state;
}
