/** The table of entities. */

import { attempt } from "../actions.js";
import * as api from "../api.js";
import { exportSelection } from "../export.js";
import { keep } from "../model/address.js";
import { counted, grouped, percent } from "../model/format.js";
import { leafAt } from "../model/paths.js";
import { choice, isNarrowed, lagNote, query } from "../model/query.js";
import { announce, isFile, select, session } from "../model/session.js";
import { el, fillIfChanged, setText } from "../ui/dom.js";
import { PagedList } from "../ui/paged-list.js";
import { toast } from "../ui/toast.js";
import { cellsOf } from "../ui/virtual-list.js";
import { button, emptyState } from "../ui/widgets.js";
import { chooseColumns, columnsFor } from "./columns.js";

/** @import { Column } from "./columns.js" */
/** @import { QueryBar } from "./query-bar.js" */
/** @import { Screen } from "./screen.js" */

const MOST_SELECTED = 10_000;
const [ENTITY_WIDTH, TYPE_WIDTH, LEAST_HOLDS_WIDTH] = [168, 96, 110];

/** @type {{sort?: api.Path, descending?: boolean}} */
const order = keep("order", {});
const NO_ORDER = { sort: undefined, descending: undefined };

/**
 * Ascending, then descending, then the order of the game's loops.
 * @param {api.Path} sort
 */
function sortBy(sort) {
  const isSame = order.sort === sort;
  Object.assign(order, isSame && order.descending ? NO_ORDER : { sort, descending: isSame });
  announce("change");
}

/**
 * @param {string} title
 * @param {{path: api.Path, about: string, className: string, sortable: boolean}} [column]
 */
function heading(title, column) {
  if (!column?.sortable) return el("div", { role: "columnheader", title: column?.about ?? "" }, title);
  const className = column.className.includes("number") ? "number" : "";
  const element = button(title, () => sortBy(column.path), { className, title: column.about });
  element.role = "columnheader";
  element.dataset.path = column.path;
  return element;
}

/** @param {api.Row[]} rows */
function commonest(rows) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  const names = rows
    .flatMap((row) => row.has)
    .filter((name) => session.components.get(name)?.kind === "component");
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([name]) => name);
}

/**
 * @param {QueryBar} bar
 * @returns {Screen}
 */
export function tableScreen(bar) {
  if (order.sort !== "#" && !leafAt(order.sort ?? "")) Object.assign(order, NO_ORDER);
  /** @type {Column[]} */
  let columns = [];
  /** Whether there is room for the last column, which lists all that an entity holds. */
  let showsHolds = false;
  /** Taken from a query's first rows, and then kept, so that columns do not come and go. @type {string[] | null} */
  let common = null;
  let asked = { query: "", order: "" };
  /** Where a range that is selected with Shift starts. Its row may move. */
  let anchor = { index: -1, handle: "" };
  /** Counts choices, so that a slow one cannot undo a later one. */
  let choices = 0;

  const header = el("div", { className: "row head", role: "row" });
  const list = new PagedList(header, drawRow, choose);
  const instead = el("div", "cover");
  const total = el("span", { role: "status" });
  const selected = el("span", "muted");
  const lag = el("span", "muted clip");
  const exporter = button("Export", exportSelection, {
    icon: "download",
    className: "small quiet",
    title: "Export the selection as a scene (X)",
  });
  const chooser = button("Columns", () => chooseColumns(columns), {
    icon: "columns",
    className: "small quiet",
  });
  const footer = el("footer", "statusbar", total, selected, lag, el("span", "grow"), exporter, chooser);
  list.element.ariaLabel = "Entities";
  list.element.ariaMultiSelectable = "true";
  list.element.addEventListener("keydown", (event) => {
    if (event.key !== "a" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    selectFetched(0, Infinity, []);
  });

  /**
   * @param {HTMLElement} element
   * @param {api.Row} row
   */
  function drawRow(element, row) {
    const [first, type, ...cells] = cellsOf(element, columns.length + 3);
    element.ariaSelected = String(session.selected.has(row.handle));
    element.classList.toggle("muted", !row.alive);
    setText(
      first,
      `${api.label(row.handle)}  ${row.alive ? (row.name ?? "") : "dead"}`.replaceAll("\n", "↵"),
    );
    setText(type, row.type ?? "");
    columns.forEach((column, index) => {
      cells[index].className = column.className;
      setText(cells[index], row.alive ? column.text(row.cells[index], row) : "");
    });
    cells[columns.length].className = "muted";
    setText(cells[columns.length], showsHolds ? row.has.join(", ") : "");
  }

  /**
   * @param {number} index
   * @param {MouseEvent | KeyboardEvent} event
   */
  function choose(index, event) {
    const handle = list.itemAt(index)?.handle;
    if (event.shiftKey && anchor.index >= 0) return selectUpTo(index);
    anchor = { index, handle: handle ?? "" };
    if (!handle) return selectFetched(index, 1, []);
    choices++;
    if (event instanceof KeyboardEvent || !(event.ctrlKey || event.metaKey)) return select(handle);
    const others = new Set(session.selected);
    if (others.delete(handle)) return select([...others].at(-1) ?? null, others);
    return select(handle, [...others, handle]);
  }

  /**
   * The rows as they are shown, or else as the game has them now. Both ends are always among them.
   * @param {number} index becomes the current entity
   */
  function selectUpTo(index) {
    const [first, count] = [Math.min(anchor.index, index), Math.abs(anchor.index - index) + 1];
    const ends = [anchor.handle, list.itemAt(index)?.handle ?? ""].filter((handle) => handle);
    if (!list.itemAt(first) || !list.itemAt(first + count - 1))
      return selectFetched(first, count, ends, index);
    choices++;
    const shown = Array.from({ length: count }, (_, at) => list.itemAt(first + at)?.handle ?? "");
    return select(ends.at(-1) ?? null, [...shown, ...ends]);
  }

  /**
   * In one request, as the order may differ by the next.
   * @param {number} first
   * @param {number} count
   * @param {api.Handle[]} ends are selected too
   * @param {number} [index] of the row that becomes current; by default, the last
   */
  async function selectFetched(first, count, ends, index = Infinity) {
    const mine = ++choices;
    const found = await attempt(
      api.handles({ ...query(), ...order, first, count: Math.min(count, MOST_SELECTED) }),
    );
    if (!found || mine !== choices) return;
    if (!found.ready) {
      toast("Nothing was selected, as the search has not finished.", "error");
      return;
    }
    if (Math.min(count, found.total - first) > MOST_SELECTED) {
      toast(
        `A selection holds at most ${grouped(MOST_SELECTED)} entities. Narrow the search first.`,
        "error",
      );
      return;
    }
    const current = ends[1] ?? found.handles[index - first] ?? found.handles.at(-1);
    select(current ?? null, [...found.handles, ...ends]);
  }

  function drawHeader() {
    const widths = [ENTITY_WIDTH, TYPE_WIDTH, ...columns.map(({ width }) => width)];
    const whole = widths.reduce((sum, width) => sum + width);
    showsHolds = list.element.clientWidth - whole >= LEAST_HOLDS_WIDTH;
    list.element.style.setProperty("--columns", `${widths.join("px ")}px minmax(0, 1fr)`);
    list.element.style.setProperty("--width", `${whole + 20}px`);
    fillIfChanged(header, [columns, showsHolds], () => [
      heading("Entity", { path: "#", about: "Sort by age", className: "", sortable: true }),
      heading("Type"),
      ...columns.map((column) => heading(column.path, column)),
      heading(showsHolds ? "Holds" : ""),
    ]);
    for (const each of header.querySelectorAll("button")) {
      const direction = order.descending ? "descending" : "ascending";
      each.ariaSort = each.dataset.path === order.sort ? direction : null;
    }
  }

  function draw() {
    const index = list.findIndex((row) => row.handle === session.current);
    if (index >= 0 && session.selected.size === 1) {
      list.cursor = index;
      anchor.handle = session.current ?? "";
    }
    const moved = list.findIndex((row) => row.handle === anchor.handle);
    if (moved >= 0) anchor.index = moved;
    setText(selected, session.selected.size > 1 ? `${grouped(session.selected.size)} selected` : "");
    exporter.disabled = session.selected.size === 0;
    list.draw();
  }

  /** @param {boolean} isEmpty */
  function drawEmpty(isEmpty) {
    fillIfChanged(instead, [isEmpty, isNarrowed()], () => {
      if (!isEmpty) return [];
      if (isNarrowed())
        return [emptyState("search", "No entity matches", button("Clear the search", bar.clear))];
      return [
        emptyState(
          "table",
          "No entities",
          isFile() ? "This file holds none." : "They appear here as the game creates them.",
        ),
      ];
    });
  }

  const asking = () => ({ query: JSON.stringify(query()), order: JSON.stringify(order) });

  async function refresh() {
    const now = asking();
    if (now.query !== asked.query) common = null;
    if (now.query !== asked.query || now.order !== asked.order) list.toTop();
    asked = now;
    const wanted = columnsFor(common ?? [], list.element.offsetWidth - ENTITY_WIDTH - TYPE_WIDTH - 40);
    const request = { ...query(), ...order, columns: wanted.map(({ path }) => path), ...list.nextRange() };
    const page = await api.table(request).catch((error) => {
      // The rows of an earlier search would pass for this one's.
      if (error instanceof api.ApiError && error.code === "invalid") {
        list.show(0, 0, []);
        setText(total, "");
        drawEmpty(false);
      }
      throw error;
    });
    if (JSON.stringify(asking()) !== JSON.stringify(now) || list.element.offsetWidth === 0) return;
    list.element.ariaBusy = String(!page.ready);
    if (!page.ready) {
      setText(total, `Searching… ${percent(page.progress)}`);
      return;
    }
    if (!common && page.rows.length > 0) {
      common = commonest(page.rows);
      await refresh();
      return;
    }
    columns = wanted;
    drawHeader();
    list.show(page.total, page.first, page.rows);
    setText(
      total,
      isNarrowed() ? counted(page.total, "match", "matches") : counted(page.total, "entity", "entities"),
    );
    const usesValues = (order.sort ?? "#") !== "#" || choice.filters.length > 0;
    setText(lag, usesValues ? lagNote() : "");
    drawEmpty(page.total === 0);
    draw();
  }

  return { element: el("div", "screen", el("div", "stack", list.element, instead), footer), refresh, draw };
}
