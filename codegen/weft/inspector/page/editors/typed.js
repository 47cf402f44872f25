/** Editors that the user types in. A refresh leaves one alone from the first click until its text is sent. */

import { ApiError } from "../api.js";
import { entityText, valueText } from "../model/format.js";
import { isFile, messageOf, visit } from "../model/session.js";
import { el, fillIfChanged } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { button } from "../ui/widgets.js";

/** @import { Type, Value } from "../api.js" */
/** @import { Editor, Place } from "./place.js" */

/**
 * The game parses the text, so that nothing is rounded here.
 * @param {Type} type
 * @param {string} text
 * @returns {Value}
 */
function parse(type, text) {
  if (type.kind === "string" || type.kind === "text") return text;
  if ((type.kind === "entity" || type.kind === "reference") && /^\s*(none)?\s*$/.test(text)) return null;
  if (type.kind !== "char") return text.trim();
  if (/^[ -~]$/.test(text)) return text.charCodeAt(0);
  if (/^\\x[\da-f]{2}$/i.test(text)) return parseInt(text.slice(2), 16);
  throw new ApiError("invalid", "Type one ASCII character, or a code such as \\x0a.");
}

/**
 * @param {Type} type
 * @param {string} text
 * @param {number} amount
 * @returns {string | undefined} if the text is a number
 */
function stepped(type, text, amount) {
  if (/^[iu]\d/.test(type.kind) && /^-?\d+$/.test(text)) return String(BigInt(text) + BigInt(amount));
  if (!/^f\d/.test(type.kind) || !Number.isFinite(Number(text))) return undefined;
  return String(Number((Number(text) + amount).toPrecision(15)));
}

/**
 * @param {Type} type
 * @param {Place} place
 * @returns {Editor}
 */
export function typedEditor(type, place) {
  const isText = type.kind === "string" || type.kind === "text";
  const input = isText ? el("textarea", { rows: 1 }) : el("input", "mono");
  Object.assign(input, { ariaLabel: place.label, readOnly: isFile(), spellcheck: false });
  const problem = el("div", { className: "problem", role: "alert" });
  const isEdited = () => input.classList.contains("edited");
  let latest = "";
  let isHeld = false;

  function release() {
    isHeld = false;
    input.classList.remove("edited");
    input.ariaInvalid = problem.textContent = null;
  }

  async function send() {
    const text = input.value;
    try {
      await place.set(parse(type, text));
      if (input.value === text) release();
    } catch (error) {
      input.ariaInvalid = "true";
      problem.textContent = messageOf(error);
      if (document.activeElement === input) problem.scrollIntoView({ block: "nearest" });
      // Once the field is left, it may be out of sight or gone.
      else toast(`${place.label} was not set to ${JSON.stringify(text)}. ${messageOf(error)}`, "error");
    }
  }

  input.onfocus = input.onpointerdown = () => (isHeld = !isFile());
  input.oninput = () => input.classList.add("edited");
  input.onblur = () => {
    isHeld = false;
    // Going to another window, or losing the editor, is no wish to send half a value.
    const isLeft = () => document.activeElement !== input && input.isConnected;
    queueMicrotask(() => isEdited() && !input.ariaInvalid && isLeft() && send());
  };
  input.addEventListener("input", () => (input.ariaInvalid = problem.textContent = null));
  input.onkeydown = (event) => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const next = direction && stepped(type, input.value.trim(), direction * (event.shiftKey ? 10 : 1));
    if (input.readOnly || event.isComposing) return;
    isHeld = true;
    if (next) {
      input.value = next;
      input.classList.add("edited");
      send();
    } else if (event.key === "Enter" && !(isText && event.shiftKey)) {
      if (isEdited()) send();
      else release();
    } else if (event.key === "Escape" && isEdited()) {
      release();
      input.value = latest;
    } else {
      return;
    }
    event.preventDefault();
  };

  return {
    element: el("div", "typed", input, problem),
    update(value) {
      latest = valueText(type, value);
      if (!isHeld && !isEdited() && input.value !== latest) input.value = latest;
    },
  };
}

/**
 * A reference to type in, and a link to follow it.
 * @param {Place} place
 * @returns {Editor}
 */
export function entityEditor(place) {
  const typed = typedEditor({ kind: "entity" }, place);
  const target = el("span", "target");
  return {
    element: el("div", "reference", typed.element, target),
    update(value) {
      typed.update(value);
      const handle = value === null ? null : String(value);
      const summary = handle ? place.owner.mentioned[handle] : undefined;
      fillIfChanged(target, [handle, summary && entityText(summary)], () => {
        if (!handle) return [];
        if (summary?.alive === false) return [el("span", "badge", "dead")];
        const name = summary?.name || summary?.type || "Go to";
        return [
          button(name, () => visit(handle), {
            icon: "go",
            className: "link",
            title: `Follow ${place.label}`,
          }),
        ];
      });
    },
  };
}
