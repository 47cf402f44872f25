/** The editor for a value of any type. Structs, arrays and lists are made of the editors of their parts. */

import { attempt } from "../actions.js";
import * as api from "../api.js";
import { typeText } from "../model/format.js";
import { isNumber, rootOf } from "../model/paths.js";
import { announce, messageOf, session } from "../model/session.js";
import { el, Keyed } from "../ui/dom.js";
import { Pager } from "../ui/pager.js";
import { button, iconButton } from "../ui/widgets.js";
import { boolEditor, enumEditor, flagsEditor } from "./choices.js";
import { entityEditor, typedEditor } from "./typed.js";

/** @import { Field, ListValue, Type, Value } from "../api.js" */
/** @import { Editor, Place } from "./place.js" */

const PAGE = 10;

/**
 * @param {Type} type
 * @param {Place} place
 * @returns {Editor}
 */
export function valueEditor(type, place) {
  switch (type.kind) {
    case "bool":
      return boolEditor(place);
    case "enum":
      return enumEditor(place.label, type.values, (name) => place.set(name));
    case "flags":
      return flagsEditor(type.values, place);
    case "entity":
      return entityEditor(place);
    case "struct":
      return structEditor(type.fields, place);
    case "array":
      return arrayEditor(type, place);
    case "list":
      return listEditor(type.item, place);
    case "opaque":
      return { element: el("span", "muted opaque", `${type.name} (opaque)`), update() {} };
    default:
      return typedEditor(type, place);
  }
}

/** @param {Place} place History plots neither what is local nor a link's data. */
function isRecorded({ path, target }) {
  const { components, singletons } = session.schema;
  return !target && ![...components, ...singletons].find(({ name }) => name === rootOf(path))?.local;
}

/** @param {Place} place */
function plotButton(place) {
  const plot = () => {
    session.subject = place.owner.entity ?? "singletons";
    session.plotted = place.path;
    location.hash = "history";
    announce("change");
  };
  return Object.assign(iconButton("plot", `History of ${place.path}`, plot, "small live-only"), {
    tabIndex: -1,
  });
}

/**
 * A name, an editor and the schema's words about it.
 * @param {Field} field
 * @param {Place} place
 * @param {HTMLElement[]} [tools]
 * @returns {Editor}
 */
function fieldRow({ name, doc, type, transient }, place, tools) {
  const editor = valueEditor(type, place);
  const canPlot = place.isRecorded && (isNumber(type) || type.kind === "bool");
  const about = typeText(type) + (transient ? ", transient" : "");
  const element = el(
    "div",
    type.kind === "struct" || type.kind === "array" ? "field nested" : "field",
    el("span", { className: "name clip", title: `${name}: ${about}` }, name, el("small", {}, about)),
    editor.element,
    el("span", "tools", ...(tools ?? [canPlot && isRecorded(place) && plotButton(place)])),
    doc && el("p", "doc", doc),
  );
  return {
    element,
    update(value) {
      // A scene holds only the fields that its author wrote.
      element.hidden = value === undefined;
      if (!element.hidden) editor.update(value);
    },
  };
}

/**
 * @param {Field[]} fields
 * @param {Place} place
 * @returns {Editor}
 */
function structEditor(fields, place) {
  const rows = fields.map((field) => fieldRow(field, place.below(`.${field.name}`)));
  return {
    element: el("div", "fields", ...rows.map((row) => row.element)),
    update(value) {
      const members = /** @type {Record<string, Value>} */ (value);
      fields.forEach((field, index) => rows[index].update(members[field.name]));
    },
  };
}

/**
 * @param {Type} type of an element
 * @param {Place} place of the whole
 * @param {string} index
 * @param {string} [name]
 * @param {HTMLElement[]} [tools]
 */
function elementRow(type, place, index, name = `[${index}]`, tools = undefined) {
  return fieldRow({ name, doc: "", type, transient: false }, place.below(`[${index}]`), tools);
}

/**
 * @param {Extract<Type, {kind: "array"}>} type
 * @param {Place} place
 * @returns {Editor}
 */
function arrayEditor(type, place) {
  const body = el("div");
  const pager = new Pager(PAGE, () => announce("change"));
  const rows = new Keyed(body, (index) =>
    elementRow(type.element, place, index, type.names?.[Number(index)]),
  );
  return {
    element: el("div", "fields", body, pager.element),
    update(value) {
      const indexes = pager.setTotal(type.length);
      const elements = /** @type {Value[]} */ (value);
      rows.show(indexes.map(String)).forEach((row, at) => row.update(elements[indexes[at]]));
    },
  };
}

/**
 * @param {Type} item
 * @param {Place} place
 * @returns {Editor}
 */
function listEditor(item, place) {
  const list = { entity: place.owner.entity, name: place.path };
  const body = el("div", "list");
  const problem = el("div", "problem");
  const pager = new Pager(PAGE, () => announce("change"));
  const none = el("span", "muted", "No items.");
  let count = 0;

  /** @type {(index: number, removed: number, added: number) => Promise<unknown>} */
  const splice = (index, removed, added) =>
    attempt(api.edit({ op: "splice", ...list, index, removed, added }));

  const rows = new Keyed(body, (index) =>
    elementRow(item, place, index, undefined, [
      iconButton(
        "plus",
        `Insert before ${list.name}[${index}]`,
        () => splice(Number(index), 0, 1),
        "small live-only",
      ),
      iconButton(
        "close",
        `Remove ${list.name}[${index}]`,
        () => splice(Number(index), 1, 0),
        "small live-only",
      ),
    ]),
  );

  async function append() {
    const index = count;
    if (await splice(index, 0, 1)) pager.turnTo(index - (index % PAGE));
  }

  /** @param {ListValue} part */
  function show(part) {
    const indexes = pager.setTotal(part.count).filter((index) => index - part.first in part.items);
    rows.show(indexes.map(String)).forEach((row, at) => row.update(part.items[indexes[at] - part.first]));
    problem.textContent = "";
  }

  const add = button("Add item", append, { icon: "plus", className: "small quiet live-only" });
  return {
    element: el("div", "fields", body, problem, el("div", "line spread", none, pager.element, add)),
    update(value) {
      const start = /** @type {ListValue} */ (value);
      count = start.count;
      none.hidden = count > 0;
      if (Math.min(count, pager.first + PAGE) <= start.items.length) return show(start);
      api.items({ ...list, first: pager.first, count: PAGE }).then(show, (error) => {
        problem.textContent = messageOf(error);
      });
    },
  };
}
