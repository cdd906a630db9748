// The library's pickers give Date objects, and the harness takes text.

/** @param {Date} date */
export const day = (date) => date?.toLocaleDateString("sv") ?? "";

/** @param {Date} date */
export const clock = (date) => date?.toTimeString().slice(0, 5) ?? "";

/** @param {string[]} names @param {string} typed */
export const matching = (names, typed) => names.filter((name) => name.toLowerCase().includes(typed.toLowerCase()));
