// The shapes of openapi.json that the page uses.

/** @typedef {{amount: string, currency?: string}} Money */
/** @typedef {string | number | boolean | Money | object | unknown[]} Typed */
/** @typedef {Record<string, Typed>} Values */
/** @typedef {{fields: Field[], row?: string, container?: boolean}} Recipe */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} [type]
 * @property {string} [ask]
 * @property {boolean} [many]
 * @property {Field[]} [fields] of a nested record
 * @property {string} [selector]
 * @property {number} [confidence]
 * @property {boolean} [picked]
 * @property {boolean} [absent]
 */

/**
 * @typedef {object} Candidate
 * @property {string} selector
 * @property {Typed} value
 * @property {Typed | null} typed
 * @property {number} probability
 * @property {string} [label]
 * @property {string} [heading]
 * @property {string} [region]
 * @property {string[]} [for]
 * @property {string[]} [against]
 * @property {object} [rule]
 */

/**
 * @typedef {object} Reading
 * @property {string} status
 * @property {string} [error]
 * @property {string} source
 * @property {string} [final_url]
 * @property {boolean} [rendered]
 * @property {Values} values
 * @property {Values} typed
 * @property {Record<string, string>} reasons
 * @property {Record<string, string>} [selectors]
 * @property {{typed: Values}[]} [rows]
 * @property {Recipe} [recipe] a text has none
 * @property {string[]} [warnings]
 */

/**
 * @typedef {object} Access
 * @property {Record<string, string>} [headers]
 * @property {Record<string, string>} [cookies]
 * @property {string} [proxy]
 * @property {string} [profile]
 * @property {boolean} [render]
 */

/** @typedef {{want?: Recipe, recipe?: Recipe, items?: boolean, text?: boolean, selector?: string}} Subject */
/** @typedef {{url: string} & Subject & Access} DraftRequest */
/** @typedef {{id: string, reading: Reading, selector?: string, wider?: string, more?: boolean}} Draft */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{field?: string, rule?: object, selector?: string, example?: string, point?: Point, none?: true}} Pick */
/** @typedef {Point & {field: string, width: number, height: number}} Box */
/** @typedef {{jpeg?: string, width: number, height: number, boxes: Box[], error?: string}} Picture */

/** @typedef {{field: string, before?: string, removed?: string, added?: string, after?: string}} Passage */
/** @typedef {{before: Values | null, after: Values | null, changed?: string[]}} RowChange */
/** @typedef {{typed: Values | null, rows?: Values[], more?: boolean}} Known */

/**
 * @typedef {object} Happening
 * @property {number} number
 * @property {string} at
 * @property {string} event
 * @property {string} [problem]
 * @property {string[]} [healed]
 * @property {string[]} [changed]
 * @property {string} [change]
 * @property {Passage[]} [diff]
 * @property {RowChange[]} [row_changes]
 * @property {string[]} [rules]
 * @property {string[]} [alerts]
 */
/** @typedef {Known & Happening} Entry */

/**
 * @typedef {object} WatchState
 * @property {string} name
 * @property {string} url
 * @property {string} health
 * @property {number} edition
 * @property {number} [pages]
 * @property {string} [every]
 * @property {string} [cron]
 * @property {string} [zone]
 * @property {string[]} [when]
 * @property {string[]} [ignore]
 * @property {number} [confirm]
 * @property {string[]} [notify]
 * @property {boolean} [paused]
 * @property {string} [due]
 * @property {string} [checked]
 * @property {string} [changed]
 * @property {number} [checks]
 * @property {number} entries
 * @property {Known} [last]
 * @property {string} [summary]
 * @property {string} [last_change]
 * @property {string[]} [stale]
 * @property {boolean} [sold_out]
 * @property {Record<string, string>} [healed]
 * @property {string} [problem]
 * @property {string[]} [warnings]
 * @property {Record<string, string>} [undelivered]
 */
/** @typedef {WatchState & Subject & Access} Watch */
/** @typedef {{watches: Watch[], totals: Record<string, number>, matches: number}} Watches */

/**
 * @typedef {object} Crawl
 * @property {string} id
 * @property {string} status
 * @property {string} [error]
 * @property {string} start
 * @property {string} created_at
 * @property {number} pages
 * @property {number} failed
 * @property {number} queued
 * @property {Record<string, number>} [filled]
 * @property {string[]} [notes]
 */

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {() => Promise<void>} [refresh] called every few seconds while the view is on show
 * @property {() => void} [leave]
 */

export {};
