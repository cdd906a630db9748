// The shapes of openapi.json that the page uses.

/** @typedef {{amount: string, currency?: string}} Money */
/** @typedef {Money | string | number | boolean} Scalar */
/** @typedef {Scalar | Scalar[]} Typed */
/** @typedef {{name: string, type?: string, ask?: string, many?: boolean, selector?: string}} Field */
/** @typedef {{fields: Field[], row?: string}} Recipe */

/**
 * @typedef {object} Candidate
 * @property {string} selector
 * @property {string | string[]} value
 * @property {Typed | null} typed
 * @property {number} probability
 * @property {string} source
 * @property {string} [label]
 * @property {string} [heading]
 * @property {string} [region]
 * @property {string[]} [for]
 * @property {string[]} [against]
 * @property {{selector?: string}} [rule]
 */

/**
 * @typedef {object} Reading
 * @property {string} status
 * @property {string} [error]
 * @property {Record<string, string | string[]>} values
 * @property {Record<string, Typed>} typed
 * @property {Record<string, string>} reasons
 * @property {Record<string, string>} selectors
 * @property {Record<string, number>} confidence
 * @property {Record<string, Candidate[]>} [candidates]
 * @property {Recipe} recipe
 * @property {string[]} [warnings]
 */

/** @typedef {{status: string, error?: string, row: string, items: Record<string, Scalar>[]}} List */
/** @typedef {{status: string, error?: string, png?: string, undrawn?: string[]}} Picture */
/** @typedef {{typed: Record<string, Typed> | null, rows?: Record<string, Typed>[]}} Values */
/** @typedef {Values & {number: number, at: string, event: string, problem?: string, alerts?: string[]}} Entry */

/**
 * @typedef {object} Watch
 * @property {string} name
 * @property {string} url
 * @property {string} health
 * @property {Recipe} [recipe]
 * @property {string} [every]
 * @property {string} [cron]
 * @property {string} [zone]
 * @property {string[]} [when]
 * @property {string[]} [notify]
 * @property {boolean} [paused]
 * @property {string} [due]
 * @property {string} [checked]
 * @property {string} [changed]
 * @property {number} [checks]
 * @property {number} entries
 * @property {Values} [last]
 * @property {string} [problem]
 * @property {Record<string, string>} [undelivered]
 */

/** @typedef {{element: HTMLElement, refresh?: () => Promise<void>}} View */

export {};
