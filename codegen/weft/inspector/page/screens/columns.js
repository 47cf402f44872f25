/** The table's columns: those that the user chose, or else those that suit the query. */

import { keep } from "../model/address.js";
import { typeText, valueText } from "../model/format.js";
import { allLeaves, componentsOf, isNumber, leafAt, leavesOf, rootOf } from "../model/paths.js";
import { query } from "../model/query.js";
import { announce, session } from "../model/session.js";
import { openDialog } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { button } from "../ui/widgets.js";

/** @import { Path, Row, Value } from "../api.js" */

/**
 * @typedef {object} Column
 * @property {Path} path
 * @property {string} about
 * @property {number} width In pixels.
 * @property {string} className
 * @property {boolean} sortable
 * @property {(value: Value, row: Row) => string} text
 */

const MOST_CHOSEN = 64;
/** Wide enough for any f32, and for any 64-bit integer. */
const [NARROW, WIDE] = [130, 180];

/** @type {{paths: Path[] | null}} */
const chosen = keep("columns", { paths: null });

/**
 * @param {Path} path
 * @returns {Column[]} none if the schema lacks it
 */
function columnAt(path) {
  const component = session.components.get(rootOf(path));
  const leaf = leafAt(path);
  const headWidth = path.length * 7 + 34;
  if (!component) return [];
  if (!leaf) {
    const text = (/** @type {Value} */ value) => (value === true ? "✓" : String(value ?? ""));
    const column = {
      path,
      about: component.doc,
      width: Math.max(90, headWidth),
      className: "",
      sortable: false,
      text,
    };
    return path === component.name && !component.type ? [column] : [];
  }
  const { type } = leaf;
  const isWide = /64|string|text|flags|entity/.test(type.kind);
  return [
    {
      path,
      about: `${typeText(type)}${leaf.doc ? `: ${leaf.doc}` : ""}`,
      width: Math.max(type.kind === "f64" ? WIDE + 20 : isWide ? WIDE : NARROW, headWidth),
      className: isNumber(type) ? "mono number" : "",
      sortable: true,
      text: (value, row) =>
        value === null && !(type.kind === "entity" && row.has.includes(component.name))
          ? ""
          : [
              valueText(type, value),
              ...(type.kind === "entity" && value ? [row.names[String(value)] ?? ""] : []),
            ]
              .join(" ")
              .trimEnd()
              .replaceAll("\n", "↵"),
    },
  ];
}

/**
 * @param {string[]} common the components that the rows hold, the commonest first
 * @param {number} room in pixels, for the columns that are suggested
 * @returns {Column[]}
 */
export function columnsFor(common, room) {
  const kept = chosen.paths?.flatMap(columnAt);
  if (kept) return kept;
  const { all = [], filters = [], family } = query();
  const ofFamily = session.schema.families.find(({ name }) => name === family)?.all ?? [];
  const fieldsOf = (/** @type {string} */ name) => {
    const component = session.components.get(name);
    const leaves = component ? leavesOf(component) : [];
    // A name is in the first column already.
    return leaves.filter(({ type }) => type.kind !== "string" && type.kind !== "text").slice(0, 3);
  };
  const asked = [
    ...filters.map(({ path }) => path),
    ...[...all, ...ofFamily].flatMap(fieldsOf).map(({ name }) => name),
  ];
  const paths = [...new Set([...asked, ...common.flatMap(fieldsOf).map(({ name }) => name)])];
  return paths
    .slice(0, Math.min(MOST_CHOSEN, Math.max(2, Math.floor(room / NARROW), new Set(asked).size)))
    .flatMap(columnAt);
}

/** @param {Column[]} shown */
export function chooseColumns(shown) {
  const paths = new Set(shown.map(({ path }) => path));
  const offered = [
    ...allLeaves().map(({ name, doc, type }) => ({ name, doc, kind: typeText(type) })),
    ...componentsOf("state", "tag", "group"),
  ];
  const rows = offered.map(({ name, doc, kind }) => {
    const box = el("input", { type: "checkbox", checked: paths.has(name), ariaLabel: name });
    box.onchange = () => {
      box.checked &&= paths.size < MOST_CHOSEN;
      if (box.checked) paths.add(name);
      else paths.delete(name);
      chosen.paths = [...paths];
      announce("change");
    };
    return el("label", {}, box, name, el("span", "muted clip grow", doc), el("span", "badge", kind));
  });
  const filter = el("input", { placeholder: "Type to filter", ariaLabel: "Filter", spellcheck: false });
  filter.oninput = () => {
    const wanted = filter.value.trim().toLowerCase();
    rows.forEach((row, index) => (row.hidden = !offered[index].name.toLowerCase().includes(wanted)));
  };
  const reset = () => {
    chosen.paths = null;
    dialog.close();
    announce("change");
  };
  const done = button("Done", () => dialog.close(), { className: "primary" });
  const footer = el("footer", {}, button("Choose for me", reset), done);
  const dialog = openDialog("Columns", filter, el("div", "choices", ...rows), footer);
  filter.focus();
}
