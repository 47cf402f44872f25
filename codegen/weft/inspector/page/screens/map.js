/** Entities as points, by any two numbers. */

import * as api from "../api.js";
import { keep } from "../model/address.js";
import { counted, entityText, grouped, percent } from "../model/format.js";
import { allLeaves, componentsOf, isNumber, rootOf, valueAt } from "../model/paths.js";
import { lagNote, query } from "../model/query.js";
import { announce, select, session } from "../model/session.js";
import { el, fillIfChanged, setText } from "../ui/dom.js";
import { button, emptyState, select as menu } from "../ui/widgets.js";
import { MapView, seriesColour } from "./map-view.js";

/** @import { Screen } from "./screen.js" */

const MOST_POINTS = 5000;

/** Each new box is a new search of the world, so wait until the view is still. */
const STILL_MS = 200;

const axes = keep("axes", { x: "", y: "", yDown: false });

/** @param {api.Path[]} numbers */
function suggestAxes(numbers) {
  const pairs = numbers.filter((path) => path.endsWith(".x") && numbers.includes(path.replace(/x$/, "y")));
  const x = pairs.find((path) => /pos|transform|place/i.test(path)) ?? pairs[0];
  Object.assign(axes, x ? { x, y: x.replace(/x$/, "y") } : { x: numbers[0], y: numbers[1] ?? numbers[0] });
}

/** @returns {Screen} */
export function mapScreen() {
  const numbers = allLeaves()
    .filter(({ name, type }) => isNumber(type) && session.components.get(name)?.kind !== "many")
    .map(({ name }) => name);
  if (numbers.length === 0) {
    const why = "The map places entities by two numbers, and no component has any.";
    return {
      element: el("div", "screen", emptyState("map", "Nothing to map", why)),
      refresh: async () => {},
    };
  }
  if (!numbers.includes(axes.x) || !numbers.includes(axes.y)) suggestAxes(numbers);

  const types = [...componentsOf("type").map(({ name }) => name), null];
  const seriesOf = new Map(types.map((type, index) => [type, index]));
  /** @type {Awaited<ReturnType<typeof api.map>> | null} */
  let found = null;
  /** @type {MapView["box"] | undefined} */
  let box;
  /** What the view was last fitted to. */
  let fitted = "";
  let timer = 0;

  const total = el("span", { role: "status" });
  const hovered = el("span", "muted clip");
  const lag = el("span", "muted clip");
  const legend = el("span", "line legend");
  const instead = el("div", "cover");
  const view = new MapView({
    pick: (index) => select(found?.handles[index] ?? null),
    hover(index) {
      view.element.classList.toggle("pointing", index >= 0);
      setText(
        hovered,
        found && index >= 0
          ? `${api.label(found.handles[index])} at ${found.x[index]}, ${found.y[index]}`
          : "",
      );
    },
    move() {
      clearTimeout(timer);
      timer = setTimeout(() => (box = view.moved ? view.box : undefined), STILL_MS);
    },
  });

  function fit() {
    box = undefined;
    view.moved = false;
    fitted = "";
    announce("change");
  }

  /** @param {"x" | "y"} axis */
  function axisMenu(axis) {
    const element = menu(`${axis} axis`, numbers, (path) => {
      axes[axis] = path;
      fit();
    });
    element.value = axes[axis];
    return el("label", "line", axis.toUpperCase(), element);
  }

  function draw() {
    const { entity } = session;
    const [x, y] = [axes.x, axes.y].map((path) => Number(entity ? valueAt(entity.values, path) : NaN));
    const index = found?.handles.indexOf(session.current ?? "") ?? -1;
    const at = found && index >= 0 ? { x: found.x[index], y: found.y[index] } : { x, y };
    view.marked = entity && Number.isFinite(at.x + at.y) ? { ...at, label: entityText(entity) } : null;
    view.yDown = axes.yDown;
    view.draw();
  }

  const asking = () => JSON.stringify([query(), axes.x, axes.y]);

  async function refresh() {
    const [asked, askedBox] = [asking(), box];
    const answer = await api.map({ ...query(), x: axes.x, y: axes.y, box, limit: MOST_POINTS });
    if (asked !== asking() || askedBox !== box) return;
    if (!answer.ready) {
      setText(total, `Searching… ${percent(answer.progress)}`);
      return;
    }
    found = answer;
    view.points = { x: answer.x, y: answer.y, series: answer.types.map((type) => seriesOf.get(type) ?? 0) };
    if (!view.moved && fitted !== asked && answer.x.length > 0) {
      view.fit(rootOf(axes.x) === rootOf(axes.y));
      fitted = asked;
    }
    const count = counted(answer.total, "entity", "entities") + (box ? " in view" : "");
    setText(
      total,
      answer.x.length < answer.total ? `A sample of ${grouped(answer.x.length)} from ${count}` : count,
    );
    setText(lag, box || query().filters?.length ? lagNote() : "");
    const present = new Set(answer.types);
    const keys = types.filter((type) => present.has(type));
    const colours = keys.map((type) => seriesColour(seriesOf.get(type) ?? 0));
    fillIfChanged(legend, [keys, colours], () =>
      keys.map((type, index) => {
        const key = el("span", "key", type ?? "No type");
        key.style.setProperty("--key", colours[index]);
        return key;
      }),
    );
    const isEmpty = answer.total === 0 && !box;
    fillIfChanged(instead, [isEmpty, asked], () => [
      isEmpty &&
        emptyState("map", "Nothing to map", `No entity that matches has a finite ${axes.x} and ${axes.y}.`),
    ]);
    draw();
  }

  const down = el("input", { type: "checkbox", checked: axes.yDown });
  down.onchange = () => {
    axes.yDown = down.checked;
    draw();
  };
  const element = el(
    "div",
    "screen map",
    el(
      "div",
      "toolbar",
      axisMenu("x"),
      axisMenu("y"),
      el("label", "line", down, "Y points down"),
      el("span", "grow"),
      button("Fit", fit, { icon: "fit", title: "Bring every point into view" }),
    ),
    el("div", "stack", view.element, instead),
    el("footer", "statusbar", total, lag, hovered, el("span", "grow"), legend),
  );
  return { element, refresh, draw };
}
