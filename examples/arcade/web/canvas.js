/** Draws on a 2D canvas what player/display.h describes. A colour is a number, 0xRRGGBBAA. */

const VIEW_WIDTH = 1280;
const VIEW_HEIGHT = 720;

/** By `Blend`. @type {GlobalCompositeOperation[]} */
const BLENDS = ["source-over", "lighter"];

/** A canvas cannot tint as it draws, so each tint is a copy. Tints that share these bits share a copy. */
const TINT_BITS = 0xf8f8f800;

/** @typedef {{image: ImageData, blend: number, tinted: Map<number, ImageBitmap>}} Texture */

/** @param {number} colour */
const css = (colour) => `#${(colour >>> 0).toString(16).padStart(8, "0")}`;

/**
 * @param {ImageData} image
 * @param {number} tint
 */
function tintedCopy({ data, width, height }, tint) {
  const shares = [tint >>> 24, (tint >>> 16) & 255, (tint >>> 8) & 255, 255];
  const pixels = data.map((value, i) => (value * shares[i % 4]) / 255);
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.putImageData(new ImageData(pixels, width), 0, 0);
  return canvas.transferToImageBitmap();
}

export class CanvasDisplay {
  /** @type {Texture[]} */
  #textures = [];
  #context;
  #scale = 1;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  }

  /**
   * @param {Uint8Array} pixels
   * @param {number} side
   * @param {number} blend
   * @returns {number} counted from 1
   */
  texture(pixels, side, blend) {
    const image = new ImageData(new Uint8ClampedArray(pixels), side);
    return this.#textures.push({ image, blend, tinted: new Map() });
  }

  dropTextures() {
    this.#textures = [];
  }

  /** Gives the canvas as many pixels as it has on the screen. @param {number} background */
  begin(background) {
    const { canvas } = this.#context;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    this.#scale = width / VIEW_WIDTH;
    if (canvas.width !== width) Object.assign(canvas, { width, height: VIEW_HEIGHT * this.#scale });
    this.fill(0, 0, VIEW_WIDTH, VIEW_HEIGHT, background);
  }

  /** @type {(x: number, y: number, width: number, height: number, colour: number) => void} */
  fill(x, y, width, height, colour) {
    const context = this.#context;
    context.setTransform(this.#scale, 0, 0, this.#scale, 0, 0);
    context.globalCompositeOperation = BLENDS[0];
    context.globalAlpha = 1;
    context.fillStyle = css(colour);
    context.fillRect(x, y, width, height);
  }

  /** @type {(texture: number, x: number, y: number, reach: number, radians: number, tint: number) => void} */
  sprite(texture, x, y, reach, radians, tint) {
    const { image, blend, tinted } = this.#textures[texture - 1];
    let copy = tinted.get(tint & TINT_BITS);
    if (!copy) tinted.set(tint & TINT_BITS, (copy = tintedCopy(image, tint)));

    const context = this.#context;
    const cos = Math.cos(radians) * this.#scale;
    const sin = Math.sin(radians) * this.#scale;
    context.setTransform(cos, sin, -sin, cos, x * this.#scale, y * this.#scale);
    context.globalCompositeOperation = BLENDS[blend];
    context.globalAlpha = (tint & 255) / 255;
    context.drawImage(copy, -reach, -reach, 2 * reach, 2 * reach);
  }
}
