/** Modal dialogs: a plain one, a question, and a list to pick from by typing. */

import { el, fill } from "./dom.js";
import { button, iconButton } from "./widgets.js";

/** @import { Child } from "./dom.js" */

/**
 * @param {string} title
 * @param {...Child} content
 * @returns {HTMLDialogElement}
 */
export function openDialog(title, ...content) {
  /** @type {() => void} */
  const close = () => dialog.close();
  const header = el("header", {}, el("h2", {}, title), iconButton("close", "Close", close));
  const dialog = el("dialog", { ariaLabel: title }, el("div", {}, header, ...content));
  dialog.onclose = () => dialog.remove();
  dialog.onmousedown = (event) => {
    if (event.target === dialog) close();
  };
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** As if each were cancelled: what they ask about is of a world that has gone. */
export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
export function confirm(title, text, verb) {
  const yes = button(verb, () => dialog.close("yes"), { className: "primary" });
  const no = button("Cancel", () => dialog.close());
  const dialog = openDialog(title, el("p", {}, text), el("footer", {}, no, yes));
  yes.focus();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/**
 * @template {{name: string, kind?: string, doc?: string | null}} Item
 * @param {string} title
 * @param {Item[]} items
 * @returns {Promise<Item | undefined>}
 */
export function pick(title, items) {
  const input = el("input", { placeholder: "Type to filter", ariaLabel: "Filter", spellcheck: false });
  const list = el("div", { className: "choices", role: "listbox", ariaLabel: title });
  const dialog = openDialog(title, input, list);
  let shown = items;
  let current = 0;

  return new Promise((resolve) => {
    /** @param {Item} item */
    function choose(item) {
      resolve(item);
      dialog.close();
    }

    function draw() {
      const rows = shown.map((item, index) =>
        el(
          "div",
          { role: "option", ariaSelected: String(index === current), onclick: () => choose(item) },
          el("strong", {}, item.name),
          el("span", "muted clip grow", item.doc),
          item.kind && el("span", "badge", item.kind),
        ),
      );
      fill(list, rows.length > 0 ? rows : [el("p", "muted", "Nothing matches.")]);
      rows[current]?.scrollIntoView({ block: "nearest" });
    }

    input.oninput = () => {
      const wanted = input.value.trim().toLowerCase();
      const place = (/** @type {Item} */ item) => item.name.toLowerCase().indexOf(wanted);
      shown = items.filter((item) => place(item) >= 0).sort((a, b) => place(a) - place(b));
      current = 0;
      draw();
    };
    input.onkeydown = (event) => {
      if (event.key === "ArrowDown") current = Math.min(current + 1, shown.length - 1);
      else if (event.key === "ArrowUp") current = Math.max(current - 1, 0);
      else if (event.key === "Enter" && shown[current]) choose(shown[current]);
      else return;
      event.preventDefault();
      draw();
    };
    dialog.addEventListener("close", () => resolve(undefined));
    draw();
    input.focus();
  });
}
