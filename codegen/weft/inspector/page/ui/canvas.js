/** A canvas that fills its parent and stays sharp. */

import { el } from "./dom.js";

export class Canvas {
  width = 0;
  height = 0;
  #paint;
  #queued = false;

  /**
   * @param {string} label
   * @param {(pen: CanvasRenderingContext2D) => void} paint
   */
  constructor(label, paint) {
    this.#paint = paint;
    this.canvas = el("canvas", { role: "img", ariaLabel: label });
    this.element = el("div", "canvas", this.canvas);
    new ResizeObserver(() => this.draw()).observe(this.element);
  }

  /** Paints once before the next frame, however often it is asked. */
  draw() {
    if (this.#queued) return;
    this.#queued = true;
    requestAnimationFrame(() => {
      this.#queued = false;
      this.width = this.element.clientWidth;
      this.height = this.element.clientHeight;
      const pen = this.canvas.getContext("2d");
      if (!pen || this.width === 0 || this.height === 0) return;
      this.canvas.width = Math.round(this.width * devicePixelRatio);
      this.canvas.height = Math.round(this.height * devicePixelRatio);
      pen.scale(devicePixelRatio, devicePixelRatio);
      pen.font = `11px ${getComputedStyle(this.canvas).fontFamily}`;
      this.#paint(pen);
    });
  }
}
