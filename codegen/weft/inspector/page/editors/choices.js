/** Editors that the user chooses in: a bool, an enum and flags. */

import { succeeds } from "../actions.js";
import { isFile } from "../model/session.js";
import { el } from "../ui/dom.js";
import { button, option, select } from "../ui/widgets.js";

/** @import { Named } from "../api.js" */
/** @import { Editor, Place } from "./place.js" */

/**
 * @param {Place} place
 * @returns {Editor}
 */
export function boolEditor(place) {
  const box = el("input", { type: "checkbox", ariaLabel: place.label, disabled: isFile() });
  let sending = 0;
  box.onchange = async () => {
    sending++;
    const wanted = box.checked;
    if (!(await succeeds(place.set(wanted)))) box.checked = !wanted;
    sending--;
  };
  return {
    element: el("label", "line bool", box),
    update(value) {
      if (sending === 0) box.checked = value === true;
    },
  };
}

/**
 * @param {string} label
 * @param {Named[]} values
 * @param {(name: string) => Promise<unknown>} send
 * @returns {Editor}
 */
export function enumEditor(label, values, send) {
  const choices = values.map(({ name, doc }) => ({ value: name, label: name, title: doc }));
  const unnamed = option("");
  let isHeld = false;
  let latest = "";
  const menu = select(label, choices, async (name) => {
    isHeld = true;
    if (!(await succeeds(send(name)))) menu.value = latest;
    isHeld = false;
  });
  menu.disabled = isFile();
  menu.onpointerdown = menu.onkeydown = () => void (isHeld = true);
  menu.onblur = () => (isHeld = false);
  return {
    element: menu,
    update(value) {
      if (isHeld) return;
      const name = String(value);
      if (values.some((each) => each.name === name)) {
        unnamed.remove();
      } else {
        unnamed.value = unnamed.textContent = name;
        menu.append(unnamed);
      }
      menu.value = latest = name;
      menu.title = menu.selectedOptions[0]?.title ?? "";
    },
  };
}

/**
 * @param {Named[]} flags
 * @param {Place} place
 * @returns {Editor}
 */
export function flagsEditor(flags, place) {
  let set = new Set();
  let sending = 0;

  /** @param {string} name */
  async function toggle(name) {
    if (!set.delete(name)) set.add(name);
    sending++;
    if (!(await succeeds(place.set([...set]))) && !set.delete(name)) set.add(name);
    sending--;
  }

  const buttons = flags.map(({ name, doc }) =>
    button(name, () => toggle(name), { className: "small", title: doc }),
  );
  return {
    element: el(
      "fieldset",
      { className: "wrap flags", ariaLabel: place.label, disabled: isFile() },
      ...buttons,
    ),
    update(value) {
      if (sending > 0) return;
      set = new Set(/** @type {string[]} */ (value));
      flags.forEach(({ name }, index) => (buttons[index].ariaPressed = String(set.has(name))));
    },
  };
}
