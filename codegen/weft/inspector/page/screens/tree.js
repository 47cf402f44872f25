/** The entities that one relation joins, as trees. */

import * as api from "../api.js";
import { counted, grouped, percent } from "../model/format.js";
import { componentsOf } from "../model/paths.js";
import { announce, select, session, unlessDead } from "../model/session.js";
import { el, fillIfChanged, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { cellsOf, VirtualList } from "../ui/virtual-list.js";
import { emptyState, select as menu } from "../ui/widgets.js";

/** @import { Screen } from "./screen.js" */

/**
 * A row. Its key is the handles from its root down, since an entity can be in several places.
 * @typedef {{key: string, parent: string, depth: number}
 *   & ({node: api.Summary & {children: number}} | {node: null, more: number})} Line
 */

const PAGE = 200;

let relation = "";

/** @returns {Screen} */
export function treeScreen() {
  const relations = componentsOf("relation");
  if (relations.length === 0) {
    const why = "A tree needs a relation with one target, such as ChildOf, and the schema declares none.";
    return { element: el("div", "screen", emptyState("tree", "No trees", why)), refresh: async () => {} };
  }
  if (!relations.some(({ name }) => name === relation)) relation = relations[0].name;

  /** How many pages of children each open row shows; "" is the roots. */
  let open = new Map([["", 1]]);
  /** @type {Line[]} */
  let lines = [];
  let cursor = "";

  const titles = ["Entity", "Type", "Children", "Holds"].map((title) =>
    el("div", { role: "columnheader" }, title),
  );
  titles[2].className = "number";
  const list = new VirtualList(
    el("div", { className: "row head", role: "row" }, ...titles),
    drawRow,
    () => {},
  );
  const instead = el("div", "cover");
  const doc = el("span", "muted clip");
  const total = el("span", { role: "status" });
  const relationMenu = menu(
    "Relation",
    relations.map(({ name }) => name),
    (name) => {
      relation = name;
      open = new Map([["", 1]]);
      announce("change");
    },
  );
  relationMenu.value = relation;
  Object.assign(list.element, { role: "treegrid", ariaLabel: "Tree" });
  list.element.classList.add("tree");

  const cursorIndex = () => lines.findIndex(({ key }) => key === cursor);

  /**
   * @param {HTMLElement} row
   * @param {number} index
   */
  function drawRow(row, index) {
    const line = lines[index];
    const { node } = line;
    const [first, type, children, has] = cellsOf(row, 4);
    row.ariaSelected = String(node?.handle === session.current);
    row.ariaLevel = String(line.depth + 1);
    row.ariaExpanded = node?.children ? String(open.has(line.key)) : null;
    row.classList.toggle("current", line.key === cursor);
    first.style.setProperty("--depth", String(line.depth));
    const text = node
      ? `${api.label(node.handle)}  ${node.name ?? ""}`
      : `Show more of the other ${grouped(line.more)}`;
    fillIfChanged(first, text, () => [
      el("span", "twisty", icon("right")),
      el("span", node ? "" : "more", text),
    ]);
    children.className = "number";
    has.className = "muted";
    setText(type, node?.type ?? "");
    setText(children, node?.children ? grouped(node.children) : "");
    setText(has, node?.has.join(", ") ?? "");
  }

  /** @param {Line} line */
  function toggle(line) {
    if (!line.node) open.set(line.parent, (open.get(line.parent) ?? 0) + 1);
    else if (!open.delete(line.key) && line.node.children > 0) open.set(line.key, 1);
    announce("change");
  }

  /** @param {number} index */
  function moveTo(index) {
    if (!lines[index]) return;
    const { key, node } = lines[index];
    cursor = key;
    list.reveal(index);
    if (node) select(node.handle);
  }

  list.onChoose((index, event) => {
    const line = lines[index];
    const isOnTwisty = /** @type {Element} */ (event.target).closest(".twisty");
    moveTo(index);
    if (event instanceof MouseEvent && (isOnTwisty || event.detail === 2 || !line.node)) toggle(line);
  }, cursorIndex);

  list.element.addEventListener("keydown", (event) => {
    const line = lines[cursorIndex()];
    if (!line || !["ArrowRight", "ArrowLeft"].includes(event.key)) return;
    event.preventDefault();
    const isOpen = open.has(line.key);
    if (event.key === "ArrowRight" && isOpen) moveTo(cursorIndex() + 1);
    else if (event.key === "ArrowRight" || isOpen) toggle(line);
    else moveTo(lines.findIndex(({ key }) => key === line.parent));
  });

  /**
   * @param {string} parent
   * @param {number} depth
   * @returns {Promise<api.Found & {lines: Line[]}>}
   */
  async function level(parent, depth) {
    const request = { name: relation, parent: parent.split("/").at(-1) || null, count: PAGE };
    const firsts = Array.from({ length: open.get(parent) ?? 1 }, (_, page) => page * PAGE);
    const pages = await Promise.all(firsts.map((first) => api.tree({ ...request, first })));
    const nodes = pages.flatMap((page) => page.nodes);
    const branches = await Promise.all(
      nodes.map(async (node) => {
        const key = `${parent}/${node.handle}`;
        const below = open.has(key) && node.children > 0 ? (await level(key, depth + 1)).lines : [];
        return [{ key, parent, depth, node }, ...below];
      }),
    );
    const more = pages[0].total - nodes.length;
    const last = more > 0 ? [{ key: `${parent}/more`, parent, depth, node: null, more }] : [];
    return { ...pages[0], lines: [...branches.flat(), ...last] };
  }

  async function refresh() {
    const name = relation;
    // A parent may die between two requests. The next refresh no longer asks for it.
    const roots = await unlessDead(level("", 0));
    if (!roots || name !== relation) return;
    setText(doc, session.components.get(name)?.doc ?? "");
    setText(total, roots.ready ? counted(roots.total, "root") : `Searching… ${percent(roots.progress)}`);
    lines = roots.lines;
    list.setCount(lines.length);
    list.draw();
    const isEmpty = roots.ready && roots.total === 0;
    fillIfChanged(instead, [isEmpty, name], () => [
      isEmpty &&
        emptyState(
          "tree",
          "No trees",
          `A root is a target of ${name} that has no target itself. There is none now.`,
        ),
    ]);
  }

  const element = el(
    "div",
    "screen",
    el("div", "toolbar", el("label", "line", "Relation", relationMenu), doc),
    el("div", "stack", list.element, instead),
    el("footer", "statusbar", total),
  );
  return { element, refresh, draw: () => list.draw() };
}
