/** The controls that narrow the table and the map. */

import { createEntity } from "../actions.js";
import { completions, namedValues } from "../model/completions.js";
import { typeText } from "../model/format.js";
import { allLeaves, componentsOf, leafAt } from "../model/paths.js";
import { choice, clearChoice, MOST_FILTERS, parseFilter, pruneChoice } from "../model/query.js";
import { announce, session } from "../model/session.js";
import { pick } from "../ui/dialog.js";
import { el, fill } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/toast.js";
import { button, iconButton, option, select } from "../ui/widgets.js";

/** @import { Filter, Type } from "../api.js" */

/** Each new query is a new search of the world, so wait for a gap in the typing. */
const TYPING_MS = 200;

/**
 * @param {Type} type
 * @returns {Filter["op"][]}
 */
function operatorsFor({ kind }) {
  if (kind === "string" || kind === "text" || kind === "flags") return ["contains", "=", "!="];
  if (kind === "reference") return ["=", "!=", "contains"];
  if (kind === "bool" || kind === "entity" || kind === "enum") return ["=", "!="];
  return ["=", "!=", "<", "<=", ">", ">="];
}

/**
 * @param {HTMLInputElement} input
 * @param {(text: string) => void} take
 */
function onTyped(input, take) {
  let timer = 0;
  input.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      take(input.value);
      announce("change");
    }, TYPING_MS);
  };
}

/**
 * @template {object} Holder
 * @param {string} label
 * @param {Parameters<typeof select>[1]} choices
 * @param {Holder} holder
 * @param {keyof Holder} key
 */
function menuFor(label, choices, holder, key) {
  const menu = select(label, choices, (value) => {
    Object.assign(holder, { [key]: value });
    announce("change");
  });
  menu.value = String(holder[key]);
  return menu;
}

export function queryBar() {
  pruneChoice();
  const search = el("input", {
    type: "search",
    value: choice.search,
    placeholder: "Text, #728, or Field.name < 5",
    ariaLabel: "Search",
    spellcheck: false,
  });
  const offered = el("datalist", { id: "completions" });
  search.setAttribute("list", offered.id);
  const types = componentsOf("type").map(({ name }) => name);
  const families = session.schema.families.map(({ name, doc }) => ({ value: name, label: name, title: doc }));
  const typeMenu = menuFor("Entity type", [{ value: "", label: "All types" }, ...types], choice, "type");
  const familyMenu = menuFor("Family", [{ value: "", label: "All families" }, ...families], choice, "family");
  const chips = el("div", "wrap chips");

  /**
   * @param {string} name
   * @param {() => void} remove
   * @param {...(HTMLElement | string)} content
   */
  function chip(name, remove, ...content) {
    const close = () => {
      remove();
      changed();
    };
    return el(
      "span",
      "chip",
      ...content,
      iconButton("close", `Remove the filter on ${name}`, close, "small"),
    );
  }

  /** @param {Filter} filter */
  function filterChip(filter) {
    const type = leafAt(filter.path)?.type ?? { kind: "text" };
    const names = namedValues(type);
    const label = `Value of ${filter.path}`;
    const typed = el("input", {
      className: "mono",
      value: filter.value,
      ariaLabel: label,
      placeholder: typeText(type),
    });
    onTyped(typed, (text) => (filter.value = text));
    const value = names.includes(filter.value) ? menuFor(label, names, filter, "value") : typed;
    const op = menuFor(
      `Test of ${filter.path}`,
      [...new Set([...operatorsFor(type), filter.op])],
      filter,
      "op",
    );
    const remove = () => (choice.filters = choice.filters.filter((each) => each !== filter));
    return chip(filter.path, remove, filter.path, op, value);
  }

  /** @param {{name: string, has: boolean}} test */
  function componentChip(test) {
    const menu = select(`Test of ${test.name}`, ["has", "lacks"], (value) => {
      test.has = value === "has";
      announce("change");
    });
    menu.value = test.has ? "has" : "lacks";
    const remove = () => (choice.components = choice.components.filter((each) => each !== test));
    return chip(test.name, remove, menu, test.name);
  }

  function drawChips() {
    fill(chips, [...choice.components.map(componentChip), ...choice.filters.map(filterChip)]);
  }

  function changed() {
    drawChips();
    announce("change");
  }

  /** @param {Filter} filter */
  function addFieldFilter(filter) {
    if (choice.filters.length < MOST_FILTERS) choice.filters.push(filter);
    else toast(`A search takes at most ${MOST_FILTERS} filters on fields.`, "error");
    changed();
  }

  async function addFilter() {
    const components = session.schema.components.filter(
      ({ name }) => !choice.components.some((each) => each.name === name),
    );
    const picked = await pick("Filter by a component or a field", [
      ...components.map(({ name, doc, kind }) => ({
        name,
        doc,
        kind: kind === "many" ? "relation" : kind,
        type: null,
      })),
      ...allLeaves().map((leaf) => ({ ...leaf, kind: typeText(leaf.type) })),
    ]);
    if (picked?.type) {
      addFieldFilter({
        path: picked.name,
        op: operatorsFor(picked.type)[0],
        value: namedValues(picked.type)[0] ?? "",
      });
      const value = chips.querySelector(".chip:last-child > :nth-last-child(2)");
      /** @type {HTMLElement} */ (value).focus();
    } else if (picked) {
      choice.components.push({ name: picked.name, has: true });
      changed();
    }
  }

  function clear() {
    clearChoice();
    search.value = typeMenu.value = familyMenu.value = "";
    changed();
  }

  onTyped(search, (text) => (choice.search = text));
  search.addEventListener("input", () =>
    fill(
      offered,
      completions(search.value).map((text) => option(text)),
    ),
  );
  search.onkeydown = (event) => {
    const filter = event.key === "Enter" && parseFilter(search.value);
    if (!filter) return;
    event.preventDefault();
    search.value = choice.search = "";
    addFieldFilter(filter);
  };
  drawChips();

  const bar = el(
    "div",
    "toolbar",
    el("label", "search", icon("search"), search, offered),
    types.length > 0 && typeMenu,
    families.length > 0 && familyMenu,
    button("Filter", addFilter, { icon: "plus", title: "Filter by a component or a field (F)" }),
    el("span", "grow"),
    button("New entity", createEntity, {
      className: "primary live-only",
      title: "Create an entity, or spawn a prefab (N)",
    }),
  );
  return { element: el("div", "query", bar, chips), search, addFilter, clear };
}

/** @typedef {ReturnType<typeof queryBar>} QueryBar */
