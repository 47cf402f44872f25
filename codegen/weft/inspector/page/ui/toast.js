/** Short messages in a corner of the page. */

import { el } from "./dom.js";
import { iconButton } from "./widgets.js";

const MOST_SHOWN = 3;

export const toasts = el("div", { className: "toasts", ariaLive: "polite" });

/**
 * @param {string} text
 * @param {"done" | "error"} [kind]
 */
export function toast(text, kind = "done") {
  /** @type {() => void} */
  const dismiss = () => element.remove();
  const element = el(
    "div",
    { className: `toast ${kind}`, role: kind === "error" ? "alert" : "status" },
    el("span", {}, text),
    iconButton("close", "Dismiss", dismiss),
  );
  toasts.append(element);
  if (toasts.children.length > MOST_SHOWN) toasts.firstElementChild?.remove();
  setTimeout(dismiss, kind === "error" ? 10_000 : 3000);
}
