/** The keys of player/display.h. */

/** In the order of `Key`. A name is what is printed on a key, or else its place. A page does not quit. */
const KEYS = [
  ["arrowleft", "KeyA"],
  ["arrowright", "KeyD"],
  ["arrowup", "KeyW"],
  ["arrowdown", "KeyS"],
  ["r"],
  [" "],
  ["p"],
  ["tab"],
  ["enter"],
  ["f5"],
  ["f9"],
  [],
];
const KEY_NONE = KEYS.length;

export class Keyboard {
  /** @type {number[]} */
  #presses = [];
  /** By place, as Shift may change a key's name while it is down. @type {Map<string, number>} */
  #held = new Map();

  constructor() {
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const key = KEYS.findIndex(
      (names) => names.includes(event.key.toLowerCase()) || names.includes(event.code),
    );
    if (key < 0 || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.#held.set(event.code, key);
    if (!event.repeat) this.#presses.push(key);
  }

  nextPress() {
    return this.#presses.shift() ?? KEY_NONE;
  }

  /** @param {number} key */
  held(key) {
    return [...this.#held.values()].includes(key);
  }
}
