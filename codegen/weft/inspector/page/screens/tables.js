/** The rows that the game has loaded or a scene holds, a page of each table at a time. */

import * as api from "../api.js";
import { card } from "../editors/card.js";
import { counted, lineOf } from "../model/format.js";
import { announce, session } from "../model/session.js";
import { el, fillIfChanged, setText } from "../ui/dom.js";
import { Pager } from "../ui/pager.js";
import { tableHead } from "../ui/widgets.js";

/** @import { Screen } from "./screen.js" */

const PAGE = 25;

/** @param {api.Named} about */
function tableCard(about) {
  const pager = new Pager(PAGE, () => announce("change"));
  const badge = el("span", "badge");
  const table = el("table", { ariaLabel: about.name });

  async function refresh() {
    const rows = await api.tableRows({ name: about.name, first: pager.first, count: PAGE });
    const fields = rows.type.kind === "struct" ? rows.type.fields : [];
    pager.setTotal(rows.count);
    setText(badge, counted(rows.count, "row"));
    fillIfChanged(table, rows, () => {
      const lines = rows.items.map(({ key, value }) => {
        const values = /** @type {Record<string, api.Value>} */ (value);
        const cells = [
          key,
          ...fields.map(({ name, type }) => (name in values ? lineOf(type, values[name]) : "")),
        ];
        return el("tr", {}, ...cells.map((text) => el("td", {}, text)));
      });
      return [tableHead(["key", ...fields.map(({ name }) => name)], []), el("tbody", {}, ...lines)];
    });
  }

  return { element: card(about, [badge], table, pager.element), refresh };
}

/** @returns {Screen} */
export function tablesScreen() {
  const cards = session.schema.tables.map(tableCard);
  return {
    element: el("div", "screen", el("div", "scroll", ...cards.map(({ element }) => element))),
    async refresh() {
      await Promise.all(cards.map(({ refresh }) => refresh()));
    },
  };
}
