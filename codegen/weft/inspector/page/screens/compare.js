/** The differences between two files, field by field. */

import { attempt } from "../actions.js";
import * as api from "../api.js";
import { fileNames, selectInEither } from "../model/files.js";
import { counted, entityText, grouped } from "../model/format.js";
import { announce, select } from "../model/session.js";
import { el, fillIfChanged, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { PagedList } from "../ui/paged-list.js";
import { cellsOf } from "../ui/virtual-list.js";
import { emptyState, figure } from "../ui/widgets.js";

/** @import { Screen } from "./screen.js" */

/**
 * @param {HTMLElement} row
 * @param {api.Difference} difference
 */
function drawRow(row, { entity, path, kind, before, after }) {
  const texts = [
    entity ? entityText({ ...entity, alive: true }) : "World",
    path || "The entity",
    kind,
    before,
    after,
  ];
  const classes = [
    "",
    "",
    { added: "after", removed: "before", changed: "muted" }[kind],
    "mono before",
    "mono after",
  ];
  cellsOf(row, texts.length).forEach((cell, index) => {
    cell.className = classes[index];
    setText(cell, texts[index]);
    cell.title = texts[index];
  });
  row.ariaSelected = String(row.classList.contains("current"));
}

/** @returns {Screen} */
export function compareScreen() {
  const names = fileNames();
  const titles = ["Entity", "Field", "Change", ...names].map((title) =>
    el("div", { role: "columnheader", title }, title),
  );
  /** @type {PagedList<api.Difference>} */
  const list = new PagedList(
    el("div", { className: "row head", role: "row" }, ...titles),
    drawRow,
    (index) => {
      const difference = list.itemAt(index);
      if (difference?.entity) attempt(selectInEither(difference.entity.handle, difference.file));
      else select(null);
    },
  );
  const search = el("input", {
    type: "search",
    placeholder: "A field, a name, a value or #728",
    ariaLabel: "Search",
  });
  const figures = el("div", "figures");
  const instead = el("div", "cover");
  const total = el("span", { role: "status" });
  list.element.classList.add("differences");
  list.element.ariaLabel = "Differences";
  search.oninput = () => {
    list.toTop();
    announce("change");
  };

  async function refresh() {
    const text = search.value.trim();
    const page = await api.differences({ ...list.nextRange(), search: text });
    const { added, removed, changed } = page.entities;
    list.show(page.total, page.first, page.differences);
    setText(total, counted(page.total, "difference"));
    fillIfChanged(figures, page.entities, () => [
      figure("entities changed", grouped(changed)),
      figure(`only in ${names[0]}`, grouped(removed)),
      figure(`only in ${names[1]}`, grouped(added)),
    ]);
    const rest = "Their bytes differ in something else, such as a field's type, a slot or a UUID's seed.";
    const same = page.identical ? ["The files are identical"] : ["No value differs", rest];
    const [title, ...details] = text ? ["No difference matches"] : same;
    fillIfChanged(instead, [page.total === 0, title], () => [
      page.total === 0 && emptyState("compare", title, ...details),
    ]);
  }

  const element = el(
    "div",
    "screen",
    figures,
    el("div", "toolbar", el("label", "search", icon("search"), search)),
    el("div", "stack", list.element, instead),
    el("footer", "statusbar", total),
  );
  return { element, refresh, draw: () => list.draw() };
}
