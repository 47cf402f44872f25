/** Values, types and sizes as text. */

import { label } from "../api.js";

/** @import { ListValue, Summary, Type, Value } from "../api.js" */

const ITEMS_IN_A_LINE = 8;

/**
 * Exact, for any value that has no parts.
 * @param {Type} type
 * @param {Value} value
 * @returns {string}
 */
export function valueText(type, value) {
  switch (type.kind) {
    case "entity":
      return value === null ? "none" : label(String(value));
    case "reference":
      return String(value ?? "none");
    case "char":
      return charText(Number(value));
    case "flags":
      return /** @type {string[]} */ (value).join("|") || "0";
    case "f32":
    case "f64":
      return typeof value === "number" ? floatText(value) : String(value);
    case "list":
      return counted(/** @type {ListValue} */ (value).count, "item");
    default:
      return String(value);
  }
}

/**
 * Any value on one line, with the start of a list.
 * @param {Type} type
 * @param {Value} value
 * @returns {string}
 */
export function lineOf(type, value) {
  if (type.kind === "array") {
    return `[${/** @type {Value[]} */ (value).map((item) => lineOf(type.element, item)).join(", ")}]`;
  }
  if (type.kind === "list") {
    const { count, items } = /** @type {ListValue} */ (value);
    const shown = items.slice(0, ITEMS_IN_A_LINE).map((item) => lineOf(type.item, item));
    if (count > shown.length) shown.push(`… ${counted(count, "item")}`);
    return `[${shown.join(", ")}]`;
  }
  if (type.kind !== "struct") return valueText(type, value);
  const fields = /** @type {Record<string, Value>} */ (value);
  // A scene holds only the fields that its author wrote.
  const written = type.fields.filter(({ name }) => name in fields);
  return `{${written.map(({ name, type }) => `${name}: ${lineOf(type, fields[name])}`).join(", ")}}`;
}

/**
 * With an exponent of at least two digits, outside the range from 0.0001 up to 1e16.
 * @param {number} number
 */
function floatText(number) {
  const size = Math.abs(number);
  if (size === 0 || (size >= 1e-4 && size < 1e16)) return String(number);
  return number.toExponential().replace(/(?<=e[-+])\d$/, "0$&");
}

/** @param {number} code */
function charText(code) {
  return code > 32 && code < 127 ? String.fromCharCode(code) : `\\x${code.toString(16).padStart(2, "0")}`;
}

/**
 * As the schema spells it.
 * @param {Type} type
 * @returns {string}
 */
export function typeText(type) {
  if (type.kind === "string") return `string(${type.maxBytes + 1})`;
  if (type.kind === "list") return `list of ${typeText(type.item)}`;
  if (type.kind === "array") return typeText(type.element).replace(/(?=\[)|$/, `[${type.length}]`);
  return "name" in type ? type.name : type.kind;
}

/** @param {Summary} summary */
export function entityText(summary) {
  return `${label(summary.handle)} ${summary.alive ? summary.name || summary.type || "" : "dead"}`.trimEnd();
}

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en", { maximumFractionDigits: 1 });

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export function counted(count, one, many = `${one}s`) {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

/** @param {number} bytes */
export function bytesText(bytes) {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${grouped(bytes / 1024 ** power)} ${["B", "KiB", "MiB", "GiB"][power]}`;
}

/** @param {number} milliseconds */
export function timeText(milliseconds) {
  return milliseconds >= 1 ? `${milliseconds.toFixed(2)} ms` : `${(milliseconds * 1000).toFixed(1)} µs`;
}

/** @param {number | null} seconds null if they never end */
export const timeLeftText = (seconds) => (seconds === null ? "never" : `${seconds.toFixed(2)} s`);

/** @param {number} share */
export const percent = (share) => `${Math.round(share * 100)}%`;

/** @param {number} seconds of the game's time */
export const secondsText = (seconds) => `${seconds.toFixed(2)} s`;
