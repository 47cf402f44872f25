/** One number over the recorded frames. A click goes back to that frame. */

import { grouped } from "../model/format.js";
import { session } from "../model/session.js";
import { seek } from "../time.js";
import { drawGrid, GUTTER, rangeOf, Scale } from "../ui/axes.js";
import { Canvas } from "../ui/canvas.js";
import { colour, el, setText } from "../ui/dom.js";

/** @typedef {{frames: number[], values: (number | null)[], texts: string[]}} Series */

export class Plot {
  /** @type {Series} */
  #series = { frames: [], values: [], texts: [] };
  /** The pointer's distance from the left edge, while it is over the plot. @type {number | null} */
  #pointer = null;
  #canvas = new Canvas("Plot over time", (pen) => this.#paint(pen));
  /** The exact value under the pointer, or else in the present frame. */
  readout = el("span", "mono clip readout");

  constructor() {
    this.element = this.#canvas.element;
    const { canvas } = this.#canvas;
    canvas.onpointermove = canvas.onpointerleave = (event) => {
      this.#pointer = event.type === "pointermove" ? event.offsetX : null;
      this.show(this.#series);
    };
    canvas.onclick = (event) => {
      const frame = this.#series.frames[this.#indexNear(this.#x.toValue(event.offsetX))];
      if (frame !== undefined) seek(frame);
    };
  }

  /** @param {Series} series */
  show(series) {
    this.#series = series;
    const index = this.#marked;
    setText(
      this.readout,
      index < 0 ? "" : `${series.texts[index] || "none"} in frame ${grouped(series.frames[index])}`,
    );
    this.#canvas.draw();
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
    const { frames, values } = this.#series;
    const bottom = this.#canvas.height - GUTTER.bottom;
    const x = this.#x;
    const y = new Scale(rangeOf(values.filter((value) => value !== null)), [bottom, 10]);
    drawGrid(pen, x, y, { wholeX: true });
    pen.strokeStyle = colour("accent");
    pen.lineWidth = 1.75;
    pen.lineJoin = "round";
    pen.beginPath();
    values.forEach((value, index) => {
      if (value === null) return;
      const left = x.toPixel(frames[index]);
      if (values[index - 1] === null) pen.moveTo(left, y.toPixel(value));
      pen.lineTo(left, y.toPixel(value));
    });
    pen.stroke();

    const index = this.#marked;
    if (index < 0) return;
    const [left, value] = [x.toPixel(frames[index]), values[index]];
    pen.fillStyle = colour("past");
    pen.fillRect(left - 0.5, 10, 1, bottom - 10);
    if (value === null) return;
    pen.beginPath();
    pen.arc(left, y.toPixel(value), 4, 0, 2 * Math.PI);
    pen.fill();
  }
}
