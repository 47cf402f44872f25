/** Where a session's bytes go, by machine and by what they hold. */

import * as api from "../api.js";
import { bytesText, grouped, percent } from "../model/format.js";
import { el, fillIfChanged } from "../ui/dom.js";
import { emptyState, figure, meter, select, tableHead } from "../ui/widgets.js";

/** @import { Screen } from "./screen.js" */

const EVERYONE = "All machines";
const OTHER = "Headers, and events that are sent again";

/** @param {api.Machine} machine */
const nameOf = ({ player }) => (player === null ? "Server" : `Player ${player}`);

/** @param {string} text */
const number = (text) => el("td", "number", text);

/** @param {api.Amount} amount */
const rateText = ({ rate }) => `${bytesText(Math.round(rate))}/s`;

/**
 * @param {(api.Amount | undefined)[]} amounts
 * @returns {api.Amount}
 */
const sum = (amounts) => ({
  total: amounts.reduce((total, amount) => total + (amount?.total ?? 0), 0),
  rate: amounts.reduce((rate, amount) => rate + (amount?.rate ?? 0), 0),
});

/**
 * @param {api.Machine} machine
 * @param {api.Amount} whole that is sent to all
 */
function machineRow(machine, whole) {
  return el(
    "tr",
    {},
    el("td", {}, el("strong", {}, nameOf(machine))),
    number(rateText(machine.sent)),
    el("td", {}, meter(machine.sent.rate / whole.rate)),
    number(bytesText(machine.sent.total)),
    number(rateText(machine.received)),
    number(`${Math.round(machine.roundTrip * 1000)} ms`),
    number(percent(machine.loss)),
    number(grouped(machine.dropped)),
  );
}

/** @param {api.Machine[]} machines */
function itemRows(machines) {
  const names = new Set(machines.flatMap(({ items }) => Object.keys(items)));
  const items = [...names].map((name) => ({ name, ...sum(machines.map((machine) => machine.items[name])) }));
  const [whole, listed] = [sum(machines.map(({ sent }) => sent)), sum(items)];
  items.sort((a, b) => b.total - a.total);
  const other = {
    name: OTHER,
    total: Math.max(0, whole.total - listed.total),
    rate: Math.max(0, whole.rate - listed.rate),
  };
  return [...items, other].map((item) =>
    el(
      "tr",
      {},
      item === other ? el("td", "muted", item.name) : el("td", {}, el("strong", {}, item.name)),
      number(rateText(item)),
      el("td", {}, meter(item.rate / whole.rate)),
      number(bytesText(Math.round(item.total))),
      el("td", { colSpan: 4 }),
    ),
  );
}

/** @returns {Screen} */
export function networkScreen() {
  const figures = el("div", "figures");
  const [byMachine, byItem, chooser] = [el("tbody"), el("tbody"), el("div", "line")];
  const titles = ["Machine", "Sent", "Share", "In all", "Received", "Round trip", "Loss", "Bad packets"];
  const group = el("tbody", {}, el("tr", "group", el("th", { colSpan: 8 }, chooser)));
  const head = tableHead(titles, [1, 3, 4, 5, 6, 7]);
  const table = el("table", { className: "network", ariaLabel: "Network" }, head, byMachine, group, byItem);
  const none = emptyState("plug", "No other machine", "Those that the game's session talks to appear here.");
  none.hidden = true;
  let chosen = EVERYONE;
  /** @type {api.Machine[]} */
  let machines = [];

  function showItems() {
    const shown = machines.filter((machine) => chosen === EVERYONE || chosen === nameOf(machine));
    fillIfChanged(byItem, shown, () => itemRows(shown));
  }

  /** @param {string[]} names */
  function choices(names) {
    chosen = names.includes(chosen) ? chosen : EVERYONE;
    const element = select("Sent to", [EVERYONE, ...names], (name) => {
      chosen = name;
      showItems();
    });
    element.value = chosen;
    return ["What is sent to", element];
  }

  async function refresh() {
    ({ machines } = await api.traffic());
    const whole = sum(machines.map(({ sent }) => sent));
    const names = machines.map(nameOf);
    fillIfChanged(figures, machines, () => [
      figure("sent", rateText(whole)),
      figure("received", rateText(sum(machines.map(({ received }) => received)))),
      figure("connected", grouped(machines.length)),
    ]);
    fillIfChanged(byMachine, machines, () => machines.map((machine) => machineRow(machine, whole)));
    fillIfChanged(chooser, names, () => choices(names));
    showItems();
    group.hidden = byItem.hidden = machines.every(({ items }) => Object.keys(items).length === 0);
    table.hidden = machines.length === 0;
    none.hidden = machines.length > 0;
  }

  return { element: el("div", "screen", figures, el("div", "scroll", table), none), refresh };
}
