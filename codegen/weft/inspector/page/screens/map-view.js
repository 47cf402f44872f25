/** Points on a canvas that the user can drag, zoom and pick from. */

import { drawGrid, GUTTER, rangeOf, Scale } from "../ui/axes.js";
import { Canvas } from "../ui/canvas.js";
import { colour } from "../ui/dom.js";

/** @typedef {{x: number[], y: number[], series: number[]}} Points */
/** @typedef {[number, number]} Pair */

/** How near, in pixels, the pointer must be to pick a point. */
const REACH = 12;

const THEME_SERIES = 6;

/**
 * Past the theme's own, each hue lies a golden angle from the last, so that no two are the same.
 * @param {number} series
 */
export const seriesColour = (series) =>
  series < THEME_SERIES
    ? colour(`series-${series}`)
    : `hsl(${series * 137.508} 60% ${series % 2 ? 42 : 58}%)`;

export class MapView {
  /** @type {Points} */
  points = { x: [], y: [], series: [] };
  /** @type {{x: number, y: number, label: string} | null} */
  marked = null;
  yDown = false;
  /** Whether the user has moved the view since `fit`. */
  moved = false;
  /** The middle of the view, and the units in one pixel. */
  #centre = [0, 0];
  #unit = [1, 1];
  #canvas = new Canvas("Map of entities", (pen) => this.#paint(pen));
  #onMove;

  /**
   * @param {{pick: (index: number) => void, hover: (index: number) => void, move: () => void}} listeners
   *   an index is -1 away from all points
   */
  constructor({ pick, hover, move }) {
    this.#onMove = move;
    this.element = this.#canvas.element;
    const { canvas } = this.#canvas;
    canvas.tabIndex = 0;
    let dragged = -1;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      dragged = 0;
    };
    canvas.onpointermove = (event) => {
      if (dragged < 0) return hover(this.#nearest(event.offsetX, event.offsetY));
      dragged += Math.hypot(event.movementX, event.movementY);
      if (dragged > 3) this.#pan(event.movementX, event.movementY);
    };
    canvas.onpointerup = (event) => {
      if (dragged >= 0 && dragged <= 3) pick(this.#nearest(event.offsetX, event.offsetY));
      dragged = -1;
    };
    canvas.onpointercancel = () => (dragged = -1);
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.#zoom(
        event.deltaMode === 0 ? 1.002 ** event.deltaY : 1.06 ** event.deltaY,
        event.offsetX,
        event.offsetY,
      );
    };
    canvas.onkeydown = (event) => {
      const [x, y] = this.#scales.map(({ pixels }) => (pixels[0] + pixels[1]) / 2);
      /** @type {Record<string, () => void>} */
      const keys = {
        ArrowLeft: () => this.#pan(40, 0),
        ArrowRight: () => this.#pan(-40, 0),
        ArrowUp: () => this.#pan(0, 40),
        ArrowDown: () => this.#pan(0, -40),
        "+": () => this.#zoom(0.7, x, y),
        "=": () => this.#zoom(0.7, x, y),
        "-": () => this.#zoom(1 / 0.7, x, y),
        Enter: () => pick(this.#nearest(x, y, Infinity)),
      };
      if (event.ctrlKey || event.metaKey || !keys[event.key]) return;
      event.preventDefault();
      keys[event.key]();
    };
  }

  /** @returns {[number, number, number, number]} what is in view */
  get box() {
    const [x, y] = this.#scales;
    return [x.values[0], y.values[0], x.values[1], y.values[1]];
  }

  draw() {
    this.#canvas.draw();
  }

  /** @param {boolean} isSquare whether a unit is as long on both axes */
  fit(isSquare) {
    const ranges = [rangeOf(this.points.x), rangeOf(this.points.y)];
    this.#centre = ranges.map(([low, high]) => low / 2 + high / 2);
    this.#unit = ranges.map(([low, high], axis) => (high - low) / this.#size[axis]);
    if (isSquare) this.#unit.fill(Math.max(...this.#unit));
    this.moved = false;
  }

  get #size() {
    const { clientWidth, clientHeight } = this.element;
    return [Math.max(1, clientWidth - GUTTER.left), Math.max(1, clientHeight - GUTTER.bottom)];
  }

  get #scales() {
    const [width, height] = this.#size;
    /** @type {Pair[]} */
    const pixels = [[GUTTER.left, GUTTER.left + width], this.yDown ? [0, height] : [height, 0]];
    return this.#size.map((size, axis) => {
      const half = (size * this.#unit[axis]) / 2;
      return new Scale([this.#centre[axis] - half, this.#centre[axis] + half], pixels[axis]);
    });
  }

  /** @param {Pair} pixels */
  #pan(...pixels) {
    this.#centre = this.#scales.map((scale, axis) => this.#centre[axis] - pixels[axis] / scale.ratio);
    this.#userMoved();
  }

  /**
   * @param {number} factor
   * @param {Pair} around the pixel that stays put
   */
  #zoom(factor, ...around) {
    const unit = this.#unit.map((each) => each * factor);
    if (
      unit.some((each, axis) => each > 1e300 || each < Math.max(1e-30, Math.abs(this.#centre[axis]) * 1e-12))
    )
      return;
    const fixed = this.#scales.map((scale, axis) => scale.toValue(around[axis]));
    this.#centre = fixed.map((value, axis) => value + (this.#centre[axis] - value) * factor);
    this.#unit = unit;
    this.#userMoved();
  }

  #userMoved() {
    this.moved = true;
    this.draw();
    this.#onMove();
  }

  /**
   * @param {number} left
   * @param {number} top
   */
  #nearest(left, top, reach = REACH) {
    const [x, y] = this.#scales;
    let best = -1;
    this.points.x.forEach((value, index) => {
      const distance = Math.hypot(x.toPixel(value) - left, y.toPixel(this.points.y[index]) - top);
      if (distance < reach) [best, reach] = [index, distance];
    });
    return best;
  }

  /** @param {CanvasRenderingContext2D} pen */
  #paint(pen) {
    const [x, y] = this.#scales;
    const [width, height] = this.#size;
    const { points, marked } = this;
    drawGrid(pen, x, y);
    pen.rect(GUTTER.left, 0, width, height);
    pen.clip();
    const radius = points.x.length > 1500 ? 1.5 : 3.5;
    // The rarest go on top.
    const count = (/** @type {number} */ series) => points.series.filter((each) => each === series).length;
    for (const series of [...new Set(points.series)].sort((a, b) => count(b) - count(a))) {
      pen.fillStyle = seriesColour(series);
      points.series.forEach((each, index) => {
        if (each !== series) return;
        pen.beginPath();
        pen.arc(x.toPixel(points.x[index]), y.toPixel(points.y[index]), radius, 0, 2 * Math.PI);
        pen.fill();
      });
    }
    if (!marked) return;
    const [left, top] = [x.toPixel(marked.x), y.toPixel(marked.y)];
    pen.strokeStyle = pen.fillStyle = colour("text");
    pen.lineWidth = 2;
    pen.beginPath();
    pen.arc(left, top, 8, 0, 2 * Math.PI);
    pen.stroke();
    pen.fillRect(left + 13, top - 9, pen.measureText(marked.label).width + 10, 18);
    pen.fillStyle = colour("panel");
    pen.textAlign = "left";
    pen.fillText(marked.label, left + 18, top + 1);
  }
}
