/** Steps through something long, a page at a time. Hidden while all of it fits on one. */

import { grouped } from "../model/format.js";
import { el, setText } from "./dom.js";
import { iconButton } from "./widgets.js";

export class Pager {
  first = 0;
  #onTurn;
  #from = el("input", { className: "mono", title: "The first index to show", ariaLabel: "First index" });
  #rest = el("span", "muted");
  #previous = iconButton("left", "Previous page", () => this.turnTo(this.first - this.size), "small");
  #next = iconButton("right", "Next page", () => this.turnTo(this.first + this.size), "small");

  /**
   * @param {number} size
   * @param {() => void} onTurn
   */
  constructor(size, onTurn) {
    this.size = size;
    this.#onTurn = onTurn;
    this.#from.onchange = () => this.turnTo(Math.trunc(Number(this.#from.value)) || 0);
    this.element = el(
      "div",
      { className: "line pager", hidden: true },
      this.#previous,
      this.#from,
      this.#rest,
      this.#next,
    );
  }

  /** @param {number} first */
  turnTo(first) {
    this.first = Math.max(0, first);
    this.#from.value = String(this.first);
    this.#onTurn();
  }

  /**
   * @param {number} total
   * @returns {number[]} the indexes on the page
   */
  setTotal(total) {
    if (this.first >= total) this.first = Math.max(0, total - this.size);
    if (total <= this.size) this.first = 0;
    const end = Math.min(total, this.first + this.size);
    this.element.hidden = total <= this.size;
    this.#previous.disabled = this.first === 0;
    this.#next.disabled = end === total;
    if (document.activeElement !== this.#from) this.#from.value = String(this.first);
    setText(this.#rest, `to ${end - 1}, of ${grouped(total)}`);
    return Array.from({ length: end - this.first }, (_, place) => this.first + place);
  }
}
