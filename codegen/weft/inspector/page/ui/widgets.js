/** Small controls that every screen uses. */

import { el } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {{icon?: IconName, className?: string, title?: string}} [options]
 */
export function button(label, onclick, options = {}) {
  const { className = "", title = "" } = options;
  const picture = options.icon && icon(options.icon);
  return el("button", { type: "button", className, title, onclick }, picture, label);
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [className]
 */
export function iconButton(name, label, onclick, className = "") {
  const element = button("", onclick, { icon: name, className: `quiet square ${className}`, title: label });
  element.ariaLabel = label;
  return element;
}

/** @typedef {string | {value: string, label: string, title?: string}} Choice */

/** @param {Choice} choice */
export function option(choice) {
  const { value, label, title = "" } = typeof choice === "string" ? { value: choice, label: choice } : choice;
  return el("option", { value, title }, label);
}

/**
 * @param {string} label
 * @param {(Choice | {group: string, choices: Choice[]})[]} choices
 * @param {(value: string) => unknown} onchange
 */
export function select(label, choices, onchange) {
  const options = choices.map((choice) =>
    typeof choice === "object" && "group" in choice
      ? choice.choices.length > 0 && el("optgroup", { label: choice.group }, ...choice.choices.map(option))
      : option(choice),
  );
  const element = el("select", { ariaLabel: label }, ...options);
  element.onchange = () => onchange(element.value);
  return element;
}

/**
 * What stands in a screen that has nothing to show: why, and what to do about it.
 * @param {IconName} name
 * @param {string} title
 * @param {...Child} details
 */
export function emptyState(name, title, ...details) {
  const paragraphs = details.map((detail) => (typeof detail === "string" ? el("p", {}, detail) : detail));
  return el("div", "empty", icon(name), el("h2", {}, title), ...paragraphs);
}

/**
 * @param {string} label
 * @param {string} value
 */
export function figure(label, value) {
  return el("div", "figure", el("strong", {}, value), el("span", {}, label));
}

/** @param {number} share from 0 to 1 */
export function meter(share) {
  const element = el("span", "meter", el("span"));
  setMeter(element, share);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {number} share
 */
export function setMeter(element, share) {
  element.style.setProperty("--share", String(Math.max(0, Math.min(1, share || 0))));
}

/**
 * @param {string[]} titles
 * @param {number[]} [numbers] which columns hold numbers
 */
export function tableHead(titles, numbers = []) {
  const cells = titles.map((title, index) => el("th", numbers.includes(index) ? "number" : "", title));
  return el("thead", {}, el("tr", {}, ...cells));
}
