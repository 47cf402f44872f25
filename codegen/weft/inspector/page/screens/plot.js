/** Numbers over the recorded frames. A click goes back to that frame. */

import { grouped, secondsText } from "../model/format.js";
import { session } from "../model/session.js";
import { frameNumber, seek } from "../time.js";
import { drawGrid, GUTTER, rangeOf, Scale } from "../ui/axes.js";
import { Canvas } from "../ui/canvas.js";
import { colour, el, setText } from "../ui/dom.js";

/** @import { Series } from "../api.js" */

/** There is a colour for each. */
export const MOST_LINES = 6;

/**
 * @param {Series} series
 * @param {number} index
 * @returns {boolean} whether a line leads to that point from the one before
 */
const isJoined = ({ frames, values }, index) =>
  values[index] !== null &&
  values[index - 1] !== null &&
  frames[index - 1] === frames[index] - 1 &&
  frameNumber(frames[index - 1]) === frameNumber(frames[index]) - 1;

export class Plot {
  /** @type {Series[]} */
  #lines = [];
  /** The pointer's distance from the left edge, while it is over the plot. @type {number | null} */
  #pointer = null;
  #canvas = new Canvas("Plot over time", (pen) => this.#paint(pen));
  /** The exact values under the pointer, or else in the present frame. */
  readout = el("span", "mono clip readout");

  constructor() {
    this.element = this.#canvas.element;
    const { canvas } = this.#canvas;
    canvas.onpointermove = canvas.onpointerleave = (event) => {
      this.#pointer = event.type === "pointermove" ? event.offsetX : null;
      this.show(this.#lines);
    };
    canvas.onclick = (event) => {
      const frame = this.#series.frames[this.#indexNear(this.#x.toValue(event.offsetX))];
      if (frame !== undefined) seek(frame);
    };
  }

  /** @param {Series[]} lines */
  show(lines) {
    this.#lines = lines;
    const index = this.#marked;
    const { frames, seconds } = this.#series;
    const texts = lines.map(({ texts }) => texts[index] || "none").join(", ");
    setText(
      this.readout,
      index < 0
        ? ""
        : `${texts} in frame ${grouped(frameNumber(frames[index]))}, at ${secondsText(seconds[index])}`,
    );
    this.#canvas.draw();
  }

  /** The first line gives the frames. */
  get #series() {
    return this.#lines[0] ?? { frames: [], seconds: [] };
  }

  get #x() {
    const { frames } = this.#series;
    const first = frames[0] ?? 0;
    return new Scale(
      [first, Math.max(first + 1, frames.at(-1) ?? 0)],
      [GUTTER.left, this.element.clientWidth - 20],
    );
  }

  get #marked() {
    const game = session.status?.game;
    const present = game?.paused ? game.frame : Infinity;
    return this.#indexNear(this.#pointer === null ? present : this.#x.toValue(this.#pointer));
  }

  /** @param {number} frame */
  #indexNear(frame) {
    const { frames } = this.#series;
    const index = frames.findIndex((each) => each >= frame - 0.5);
    return index < 0 ? frames.length - 1 : index;
  }

  /** @param {CanvasRenderingContext2D} pen */
  #paint(pen) {
    const bottom = this.#canvas.height - GUTTER.bottom;
    const x = this.#x;
    const all = this.#lines.flatMap(({ values }) => values.filter((value) => value !== null));
    const y = new Scale(rangeOf(all), [bottom, 10]);
    drawGrid(pen, x, y, { wholeX: (frame) => String(frameNumber(frame)) });
    const marked = this.#marked;
    if (marked < 0) return;
    const markedLeft = x.toPixel(this.#series.frames[marked]);
    pen.fillStyle = colour("past");
    pen.fillRect(markedLeft - 0.5, 10, 1, bottom - 10);
    pen.lineWidth = 1.75;
    pen.lineJoin = pen.lineCap = "round";
    this.#lines.forEach((line, number) => {
      pen.strokeStyle = pen.fillStyle = colour(`series-${number}`);
      pen.beginPath();
      line.values.forEach((value, index) => {
        if (value === null) return;
        const [left, top] = [x.toPixel(line.frames[index]), y.toPixel(value)];
        // A point with no neighbour is a dot.
        if (!isJoined(line, index)) pen.moveTo(left - 0.1, top);
        pen.lineTo(left, top);
      });
      pen.stroke();
      const value = line.values[marked] ?? null;
      if (value === null) return;
      pen.beginPath();
      pen.arc(markedLeft, y.toPixel(value), 4, 0, 2 * Math.PI);
      pen.fill();
    });
  }
}
