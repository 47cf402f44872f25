/** Builds elements. Strings become text nodes, so nothing that the game says is ever read as markup. */

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> | string} [properties] a string is the class
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  fill(element, children);
  return element;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) if (child) fragment.append(child);
  parent.replaceChildren(fragment);
}

/**
 * Leaves equal text alone, so that a refresh does not drop the user's selection.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rebuilds an element's children only when `data` has changed, so that focus and clicks survive a refresh.
 * @param {Element} parent
 * @param {unknown} data
 * @param {() => Child[]} build
 */
export function fillIfChanged(parent, data, build) {
  const key = JSON.stringify(data) ?? "";
  if (drawnFrom.get(parent) === key) return;
  drawnFrom.set(parent, key);
  fill(parent, build());
}

/**
 * @param {string} name of a colour in theme.css
 * @returns {string} for a canvas, which cannot read CSS variables
 */
export function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/**
 * Children that are made once for each key and then only updated. Those that stay are never moved, which would
 * take the focus from them, so keys must keep their order.
 * @template {{element: HTMLElement}} Part
 */
export class Keyed {
  /** @type {Map<string, Part>} */
  #parts = new Map();
  #parent;
  #make;

  /**
   * @param {HTMLElement} parent
   * @param {(key: string) => Part} make
   */
  constructor(parent, make) {
    this.#parent = parent;
    this.#make = make;
  }

  /**
   * A part that holds unsent typing stays, though its key has gone.
   * @param {string[]} keys
   * @returns {Part[]} one for each key
   */
  show(keys) {
    const wanted = new Set(keys);
    for (const [key, part] of this.#parts) {
      if (wanted.has(key) || part.element.querySelector(".edited:focus")) continue;
      this.#parts.delete(key);
      part.element.remove();
    }
    /** @type {HTMLElement | undefined} */
    let previous;
    return keys.map((key) => {
      let part = this.#parts.get(key);
      if (!part) {
        part = this.#make(key);
        this.#parts.set(key, part);
        if (previous) previous.after(part.element);
        else this.#parent.prepend(part.element);
      }
      previous = part.element;
      return part;
    });
  }
}
