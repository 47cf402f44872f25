/** A virtual list whose items are on the server. It holds only those in sight and a few to each side. */

import { announce } from "../model/session.js";
import { VirtualList } from "./virtual-list.js";

/** Rows to each side. The game reads them all at each refresh, so there are more only during scrolling. */
const [MARGIN, SCROLLING_MARGIN] = [30, 160];
const MOST_ITEMS = 500;

/** @template Item */
export class PagedList {
  total = 0;
  /** The row that the keys move; -1 for none. */
  cursor = -1;
  #first = 0;
  /** The row that was on top at the latest request. */
  #top = 0;
  /** @type {Item[]} */
  #items = [];
  #list;

  /**
   * @param {HTMLElement} header
   * @param {(row: HTMLElement, item: Item) => void} drawItem
   * @param {(index: number, event: MouseEvent | KeyboardEvent) => void} onChoose
   */
  constructor(header, drawItem, onChoose) {
    /** @type {(row: HTMLElement, index: number) => void} */
    const drawRow = (row, index) => {
      const item = this.itemAt(index);
      row.classList.toggle("loading", !item);
      row.classList.toggle("current", index === this.cursor);
      if (item) return drawItem(row, item);
      row.ariaSelected = null;
      for (const cell of row.children) cell.textContent = "";
    };
    this.#list = new VirtualList(header, drawRow, () => this.#fetchIfShort());
    this.element = this.#list.element;
    this.#list.onChoose(
      (index, event) => {
        this.cursor = index;
        onChoose(index, event);
      },
      () => this.cursor,
    );
  }

  /** What to ask the server for next. */
  nextRange() {
    const { first, inSight } = this.#list;
    const margin = first === this.#top ? MARGIN : SCROLLING_MARGIN;
    this.#top = first;
    return { first: Math.max(0, first - margin), count: Math.min(MOST_ITEMS, inSight + 2 * margin) };
  }

  /** @param {number} index */
  itemAt(index) {
    return /** @type {Item | undefined} */ (this.#items[index - this.#first]);
  }

  /**
   * @param {(item: Item) => boolean} test
   * @returns {number} -1 if none of those at hand passes
   */
  findIndex(test) {
    const place = this.#items.findIndex(test);
    return place < 0 ? -1 : this.#first + place;
  }

  /**
   * @param {number} total
   * @param {number} first
   * @param {Item[]} items
   */
  show(total, first, items) {
    this.total = total;
    this.#first = first;
    this.#items = items;
    this.#list.setCount(total);
    this.draw();
  }

  draw() {
    this.#list.draw();
  }

  toTop() {
    this.cursor = -1;
    this.#list.reveal(0);
  }

  #fetchIfShort() {
    const first = Math.max(0, this.#list.first - SCROLLING_MARGIN / 2);
    const end = Math.min(this.total, this.#list.first + this.#list.inSight + SCROLLING_MARGIN / 2);
    if (first < this.#first || end > this.#first + this.#items.length) announce("change");
  }
}
