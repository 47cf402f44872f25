/** The grid behind the map and the plot. */

import { colour } from "./dom.js";

/**
 * @param {number} low
 * @param {number} high
 * @param {number} most
 * @returns {{value: number, label: string}[]} round numbers from `low` to `high`
 */
function ticks(low, high, most) {
  const least = (high - low) / Math.max(1, most);
  if (!(least > 0 && Number.isFinite(least))) return [];
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => {
    const value = Number(((first + index) * step).toPrecision(14));
    return { value, label: Math.abs(value) >= 1e7 ? value.toExponential() : String(value) };
  });
}

/** Turns values into pixels along one axis, and back. */
export class Scale {
  /**
   * @param {[number, number]} values at the two ends
   * @param {[number, number]} pixels of those ends
   */
  constructor(values, pixels) {
    this.values = values;
    this.pixels = pixels;
    this.ratio = (pixels[1] - pixels[0]) / (values[1] - values[0]);
  }

  /** @param {number} value */
  toPixel(value) {
    return this.pixels[0] + (value - this.values[0]) * this.ratio;
  }

  /** @param {number} pixel */
  toValue(pixel) {
    return this.values[0] + (pixel - this.pixels[0]) / this.ratio;
  }

  /** @param {number} gap the least, in pixels */
  ticks(gap) {
    return ticks(this.values[0], this.values[1], Math.abs(this.pixels[1] - this.pixels[0]) / gap);
  }
}

/** Room for the labels, in pixels. */
export const GUTTER = { left: 56, bottom: 24 };

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Scale} x
 * @param {Scale} y
 * @param {{wholeX?: (value: number) => string}} [options] `wholeX` labels whole numbers, and leaves out others
 */
export function drawGrid(pen, x, y, { wholeX } = {}) {
  const [top, bottom] = [Math.min(...y.pixels), Math.max(...y.pixels)];
  const [line, text] = [colour("faint-line"), colour("muted")];
  pen.textBaseline = "middle";
  pen.textAlign = "center";
  for (const { value, label } of x.ticks(70)) {
    if (wholeX && !Number.isInteger(value)) continue;
    pen.fillStyle = line;
    pen.fillRect(Math.round(x.toPixel(value)), top, 1, bottom - top);
    pen.fillStyle = text;
    pen.fillText(wholeX?.(value) ?? label, x.toPixel(value), bottom + GUTTER.bottom / 2);
  }
  pen.textAlign = "right";
  for (const { value, label } of y.ticks(36)) {
    pen.fillStyle = line;
    pen.fillRect(x.pixels[0], Math.round(y.toPixel(value)), x.pixels[1] - x.pixels[0], 1);
    pen.fillStyle = text;
    pen.fillText(label, x.pixels[0] - 6, y.toPixel(value), GUTTER.left - 8);
  }
}

/**
 * @param {number[]} values
 * @returns {[number, number]} a range that holds them all with some room, and is never empty
 */
export function rangeOf(values) {
  if (values.length === 0) return [-1, 1];
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  const room = high > low ? high * 0.06 - low * 0.06 : Math.max(1, Math.abs(low) * 0.06);
  return [low - room, high + room];
}
