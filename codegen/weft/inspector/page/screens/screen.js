/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {() => Promise<void>} refresh Fetches and shows. The shell calls it again and again, and reports a failure.
 * @property {() => void} [draw] Shows a new selection at once, without fetching.
 */

export {};
