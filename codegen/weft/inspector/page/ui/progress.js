/** A bar along the top of the page, for work that takes long enough to be noticed. */

import { el } from "./dom.js";

const NOTICED_MS = 400;

export const progressBar = el("progress", { className: "working", ariaLabel: "Working", hidden: true });
let slow = 0;

/**
 * @template T
 * @param {Promise<T>} work
 * @returns {Promise<T>}
 */
export async function withProgress(work) {
  let isShown = false;
  const timer = setTimeout(() => {
    isShown = true;
    progressBar.hidden = ++slow === 0;
  }, NOTICED_MS);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    if (isShown) progressBar.hidden = --slow === 0;
  }
}

/** @param {number | null} share from 0 to 1, or null if it is not known */
export function setProgress(share) {
  if (share === null) progressBar.removeAttribute("value");
  else progressBar.value = share;
}
