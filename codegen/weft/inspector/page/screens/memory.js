/** Where the world's memory goes. */

import * as api from "../api.js";
import { bytesText, grouped, percent } from "../model/format.js";
import { session } from "../model/session.js";
import { el, fillIfChanged } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { figure, meter, tableHead } from "../ui/widgets.js";

/** @import { Screen } from "./screen.js" */

/**
 * @param {api.ColumnMemory} column
 * @param {number} most bytes that any column has reserved
 */
function columnRow(column, most) {
  const isLinks = session.components.get(column.name)?.kind === "many";
  const number = (/** @type {string} */ text) => el("td", "number", text);
  return el(
    "tr",
    {},
    el("td", {}, el("strong", {}, column.name)),
    number(grouped(column.count)),
    number(column.valueBytes > 0 ? bytesText(column.valueBytes) : isLinks ? "–" : "1 bit"),
    number(bytesText(column.usedBytes)),
    number(bytesText(column.reservedBytes)),
    el("td", {}, meter(column.reservedBytes / most)),
    number(grouped(column.blocks)),
    number(column.blocks > 0 ? percent(column.occupancy) : "–"),
    el("td", "occupancy", meter(column.occupancy)),
  );
}

/**
 * @param {number} bytes
 * @param {number} most
 */
function otherRow(bytes, most) {
  const what = el(
    "td",
    { colSpan: 3, className: "muted" },
    "Indexes, events, snapshots, timing and the rest",
  );
  const cells = [el("td", "number", bytesText(bytes)), el("td", {}, meter(bytes / most))];
  return el("tr", {}, el("td", {}, el("strong", {}, "Other")), what, ...cells, el("td", { colSpan: 3 }));
}

/** @returns {Screen} */
export function memoryScreen() {
  const figures = el("div", "figures");
  const hint = el("div", { className: "notice hint", role: "status" });
  const body = el("tbody");
  const titles = ["Component", "Entities", "Each", "Used", "Reserved", "", "Blocks", "Occupancy", ""];
  const table = el(
    "table",
    { className: "memory", ariaLabel: "Memory" },
    tableHead(titles, [1, 2, 3, 4, 6, 7]),
    body,
  );

  async function refresh() {
    const memory = await api.memory();
    fillIfChanged(figures, memory, () => [
      figure(memory.fixed ? "of fixed memory" : "allocated by the world", bytesText(memory.bytes)),
      figure("entities", grouped(memory.entities)),
      figure("blocks of 64 slots", grouped(memory.blocks)),
      figure("of their slots are in use", percent(memory.occupancy)),
    ]);
    fillIfChanged(hint, memory.hint, () => (memory.hint ? [icon("warning"), memory.hint] : []));
    const columns = [...memory.components, { ...memory.handles, name: "Entity handles" }];
    columns.sort((a, b) => b.reservedBytes - a.reservedBytes);
    const most = Math.max(columns[0].reservedBytes, memory.otherBytes);
    const larger = columns.filter(({ reservedBytes }) => reservedBytes > memory.otherBytes).length;
    fillIfChanged(body, memory, () =>
      columns
        .map((column) => columnRow(column, most))
        .toSpliced(larger, 0, otherRow(memory.otherBytes, most)),
    );
  }

  const note =
    "Occupancy is the share of slots that hold the component, in the blocks that have any. Loops are fastest near 100%.";
  const element = el(
    "div",
    "screen",
    figures,
    hint,
    el("div", "scroll", table),
    el("footer", "statusbar muted", note),
  );
  return { element, refresh };
}
