/** The systems in the order that they run, with their times. */

import { attempt } from "../actions.js";
import * as api from "../api.js";
import { grouped, timeText } from "../model/format.js";
import { el, fill, fillIfChanged, setText } from "../ui/dom.js";
import { emptyState, figure, meter, setMeter, tableHead } from "../ui/widgets.js";

/** @import { Screen } from "./screen.js" */

/** @param {api.System} system */
function systemRow({ id, name, doc, parallel, local, interval, reads, writes }) {
  const toggle = el("input", {
    type: "checkbox",
    role: "switch",
    ariaLabel: `Run ${name}`,
    title: "Pause or resume",
  });
  let sending = 0;
  toggle.onchange = async () => {
    sending++;
    await attempt(api.enableSystem(id, toggle.checked));
    sending--;
  };
  const [time, calls, visits] = [el("td", "number"), el("td", "number"), el("td", "number")];
  const bar = meter(0);
  const title = el(
    "div",
    "line",
    el("strong", {}, name),
    parallel && el("span", "badge", "parallel"),
    local && el("span", "badge", "local"),
    interval > 0 && el("span", "badge", `every ${Number(interval.toPrecision(6))} s`),
  );
  const access = [
    ...writes.map((each) => el("span", { className: "badge write", title: "Writes" }, each)),
    ...reads.map((each) => el("span", { className: "badge", title: "Reads" }, each)),
  ];
  const element = el(
    "tr",
    {},
    el("td", {}, toggle),
    el("td", {}, title, el("div", "doc", doc)),
    time,
    el("td", {}, bar),
    calls,
    visits,
    el("td", {}, el("div", "wrap", ...access)),
  );
  return {
    element,
    /**
     * @param {api.System} system
     * @param {number} whole the time of all systems
     * @param {(text: string) => string} measured
     */
    update(system, whole, measured) {
      if (sending === 0) toggle.checked = system.enabled;
      element.classList.toggle("off", !system.enabled);
      setText(time, system.enabled ? measured(timeText(system.milliseconds)) : "paused");
      setText(calls, measured(grouped(system.calls)));
      setText(visits, measured(grouped(Math.round(system.visits))));
      setMeter(bar, system.milliseconds / whole);
    },
  };
}

/** @param {api.Phase} phase */
function phaseRow({ name, doc, rate, manual, local }) {
  const when = manual ? "manual" : rate > 0 ? `${grouped(rate)} steps a second` : "each update";
  const badges = [el("span", "badge accent", when), local && el("span", "badge", "local")];
  const title = el("div", "line", name, ...badges, el("span", "doc", doc));
  return el("tr", "group", el("th", { colSpan: 7 }, title));
}

/** @returns {Screen} */
export function scheduleScreen() {
  const figures = el("div", "figures");
  const body = el("tbody");
  const head = tableHead(["Runs", "System", "Time", "", "Calls", "Visits", "Writes and reads"], [2, 4, 5]);
  const table = el("table", { className: "schedule", ariaLabel: "Systems" }, head, body);
  const none = emptyState(
    "schedule",
    "No systems",
    "Those that the schema declares, or the game adds, appear here.",
  );
  none.hidden = true;
  /** @type {Map<number, ReturnType<typeof systemRow>>} */
  let rows = new Map();

  async function refresh() {
    const { milliseconds, phases } = await api.schedule();
    const systems = phases.flatMap((phase) => phase.systems);
    const layout = phases.map((phase) => [
      phase.name,
      phase.systems.map(({ id, name, interval }) => [id, name, interval]),
    ]);
    fillIfChanged(body, layout, () => {
      rows = new Map(systems.map((system) => [system.id, systemRow(system)]));
      return phases.flatMap((phase) => [
        phaseRow(phase),
        ...phase.systems.map(({ id }) => rows.get(id)?.element),
      ]);
    });
    const whole = systems.reduce((sum, system) => sum + system.milliseconds, 0);
    // In a pause, nothing is measured until a step.
    const measured = (/** @type {string} */ text) => (milliseconds > 0 ? text : "–");
    for (const system of systems) rows.get(system.id)?.update(system, whole, measured);
    const slowest = systems.toSorted((a, b) => b.milliseconds - a.milliseconds)[0];
    fill(figures, [
      figure("for one update, with no chains", measured(timeText(milliseconds))),
      figure("in systems, summed over threads", measured(timeText(whole))),
      figure("takes the most time", whole > 0 ? slowest.name : "–"),
      figure("systems run", `${systems.filter(({ enabled }) => enabled).length} of ${systems.length}`),
    ]);
    table.hidden = systems.length === 0;
    none.hidden = systems.length > 0;
  }

  return { element: el("div", "screen", figures, el("div", "scroll", table), none), refresh };
}
