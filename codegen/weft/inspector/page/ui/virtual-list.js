/** A scrolling list of rows of one height, of which only those in sight exist. */

import { el } from "./dom.js";

const ROW_HEIGHT = 26;

// Browsers cap an element's height, Firefox at 17 million pixels, and place things inexactly well before that.
// A longer list keeps its own offset, and the scroll bar shows it to scale.
const MOST_PIXELS = 4_000_000;

/**
 * Gives a row that many cells, and keeps those that it has.
 * @param {HTMLElement} row
 * @param {number} count
 */
export function cellsOf(row, count) {
  while (row.children.length > count) row.lastElementChild?.remove();
  while (row.children.length < count) row.append(el("div", { role: "gridcell" }));
  return /** @type {HTMLElement[]} */ ([...row.children]);
}

export class VirtualList {
  #count = 0;
  /** Pixels from the top of the first row to the top of the view. */
  #offset = 0;
  /** Where the scroll bar was last put, to tell the user's scrolling from ours. */
  #scrollTop = 0;
  /** Of the view below the header. Kept, since asking the browser between writes makes it lay out the page. */
  #height = 0;
  #drawRow;
  #onMove;
  #rows = el("div", { className: "rows", role: "rowgroup" });
  #view;
  #spacer;

  /**
   * @param {HTMLElement} header stays above the rows, and is one row high
   * @param {(row: HTMLElement, index: number) => void} drawRow
   * @param {() => void} onMove called when other rows may have come into sight
   */
  constructor(header, drawRow, onMove) {
    this.#drawRow = drawRow;
    this.#onMove = onMove;
    this.#view = el("div", "view", header, this.#rows);
    this.#spacer = el("div", "spacer", this.#view);
    this.element = el("div", { className: "virtual", tabIndex: 0, role: "grid" }, this.#spacer);
    this.element.addEventListener("scroll", () => this.#scrolled());
    this.element.addEventListener("wheel", (event) => this.#wheeled(event), { passive: false });
    this.#rows.onmouseover = (event) => {
      const cell = /** @type {HTMLElement} */ (event.target);
      cell.title = cell.scrollWidth > cell.clientWidth ? (cell.textContent ?? "") : "";
    };
    new ResizeObserver(() => this.#resized()).observe(this.element);
  }

  get first() {
    return Math.floor(this.#offset / ROW_HEIGHT);
  }

  /** How many rows can be in sight, in whole or in part. */
  get inSight() {
    return Math.ceil(this.#height / ROW_HEIGHT) + 1;
  }

  /** @param {number} count */
  setCount(count) {
    if (count === this.#count) return;
    this.#count = count;
    this.element.ariaRowCount = String(count);
    this.#spacer.style.height = `${Math.min(count * ROW_HEIGHT, MOST_PIXELS) + ROW_HEIGHT}px`;
    // Under a count that changes each frame, setting the scroll bar would fight the user's own scrolling.
    if (this.#offset > this.#mostOffset) this.#moveTo(this.#mostOffset);
  }

  /** @param {number} index */
  reveal(index) {
    const top = index * ROW_HEIGHT;
    this.#moveTo(Math.min(top, Math.max(this.#offset, top + ROW_HEIGHT - this.#height)));
  }

  /**
   * Lets the user choose a row, by a click or by moving from the cursor with the keys.
   * @param {(index: number, event: MouseEvent | KeyboardEvent) => void} choose
   * @param {() => number} cursor
   */
  onChoose(choose, cursor) {
    // On the press, since a refresh may replace what is under the pointer before a click is complete.
    this.#rows.onmousedown = (event) => {
      const row = /** @type {Element} */ (event.target).closest(".row");
      if (row && event.button === 0) choose(Number(row.ariaRowIndex) - 1, event);
    };
    this.element.onkeydown = (event) => {
      const page = Math.max(1, this.inSight - 2);
      const moves = {
        ArrowUp: -1,
        ArrowDown: 1,
        PageUp: -page,
        PageDown: page,
        Home: -Infinity,
        End: Infinity,
      };
      const move = moves[/** @type {keyof typeof moves} */ (event.key)];
      if (!move || this.#count === 0) return;
      event.preventDefault();
      const from = cursor() < 0 ? this.first - 1 : cursor();
      const index = Math.max(0, Math.min(from + move, this.#count - 1));
      this.reveal(index);
      choose(index, event);
    };
  }

  draw() {
    const wanted = Math.max(0, Math.min(this.inSight, this.#count - this.first));
    const rows = this.#rows;
    while (rows.children.length > wanted) rows.lastElementChild?.remove();
    while (rows.children.length < wanted)
      rows.append(el("div", { className: "row", role: "row" }, el("div", { role: "gridcell" })));
    rows.style.transform = `translateY(${-Math.round(this.#offset % ROW_HEIGHT)}px)`;
    [...rows.children].forEach((row, place) => {
      row.ariaRowIndex = String(this.first + place + 1);
      this.#drawRow(/** @type {HTMLElement} */ (row), this.first + place);
    });
  }

  #resized() {
    this.#height = Math.max(0, this.element.clientHeight - ROW_HEIGHT);
    this.#view.style.height = `${this.element.clientHeight}px`;
    this.#moveTo(this.#offset);
  }

  get #mostOffset() {
    return Math.max(0, this.#count * ROW_HEIGHT - this.#height);
  }

  /** Pixels of rows for each pixel of scrolling. */
  get #scale() {
    return this.#count * ROW_HEIGHT > MOST_PIXELS ? this.#mostOffset / (MOST_PIXELS - this.#height) : 1;
  }

  /** @param {number} offset */
  #moveTo(offset) {
    this.#offset = Math.max(0, Math.min(offset, this.#mostOffset));
    this.element.scrollTop = this.#offset / this.#scale;
    this.#moved();
  }

  #scrolled() {
    if (this.element.scrollTop === this.#scrollTop) return;
    this.#offset = Math.max(0, Math.min(Math.round(this.element.scrollTop * this.#scale), this.#mostOffset));
    this.#moved();
  }

  #moved() {
    this.#scrollTop = this.element.scrollTop;
    this.draw();
    this.#onMove();
  }

  /**
   * Keeps the wheel at its usual speed where the scroll bar is to scale.
   * @param {WheelEvent} event
   */
  #wheeled(event) {
    if (this.#scale === 1 || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    const unit = [1, ROW_HEIGHT, this.#height][event.deltaMode];
    this.element.scrollLeft += event.deltaX * unit;
    this.#moveTo(this.#offset + event.deltaY * unit);
  }
}
