/** The frame around one component, singleton or relation. */

import { el } from "../ui/dom.js";

/** @import { Child } from "../ui/dom.js" */

/** Cards that the user has folded stay so for every entity. @type {Set<string>} */
const folded = new Set();

/**
 * @param {{name: string, doc: string, local?: boolean}} about
 * @param {Child[]} tools
 * @param {...Child} content
 */
export function card({ name, doc, local }, tools, ...content) {
  const badge = local && el("span", { className: "badge", title: "In no snapshot or save" }, "local");
  const element = el(
    "details",
    { className: "card", open: !folded.has(name), ariaLabel: name },
    el("summary", {}, el("h3", "clip", name), badge, el("span", "grow"), ...tools),
    el("div", "content", doc && el("p", "doc", doc), ...content),
  );
  element.ontoggle = () => (element.open ? folded.delete(name) : folded.add(name));
  return element;
}
