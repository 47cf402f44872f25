/** One entity's past: a field over time, and which system changed what in each frame. */

import * as api from "../api.js";
import { entityText, grouped } from "../model/format.js";
import { isNumber, leavesOf } from "../model/paths.js";
import { announce, session } from "../model/session.js";
import { seek, toggleRecording } from "../time.js";
import { el, fillIfChanged, setText } from "../ui/dom.js";
import { button, emptyState, option, select, tableHead } from "../ui/widgets.js";
import { Plot } from "./plot.js";

/** @import { Screen } from "./screen.js" */

const FRAMES = 30;

/** @param {api.Blame} change */
function author({ by, systems }) {
  const names = systems.join(", ");
  /** @type {Record<api.Blame["by"], [text: string, title: string]>} */
  const words = {
    system: [
      names,
      systems.length > 1 ? "One of these, which ran at the same time" : "Seen while this system ran",
    ],
    after: [`after ${names}`, "By a command, a listener or a hook, right after this ran"],
    outside: ["game code", "The game's own code, between updates"],
    inspector: ["inspector", "An edit from this page"],
    declared: [
      names ? `maybe ${names}` : "unknown",
      "The entity was not selected then. Shown are the systems that declare this write.",
    ],
  };
  const [text, title] = words[by];
  return el("span", { className: by === "system" || by === "after" ? "badge accent" : "badge", title }, text);
}

/** @param {{frame: number, changes: api.Blame[]}} entry */
function frameRows({ frame, changes }) {
  const link = button(grouped(frame), () => seek(frame), { className: "link", title: "Go to this frame" });
  // On the press, since the list may move before a click is complete.
  link.onpointerdown = () => seek(frame);
  return changes.map((change, index) =>
    el(
      "tr",
      index === 0 ? "first" : "",
      el("td", "number", index === 0 && link),
      el(
        "td",
        {},
        change.path || "The entity",
        change.kind !== "changed" && el("span", "muted", ` ${change.kind}`),
      ),
      el("td", "mono muted", change.before),
      el("td", "mono", change.after),
      el("td", {}, author(change)),
    ),
  );
}

/** @returns {api.Path[]} the subject's fields that can be plotted */
function plottable() {
  const { subject, schema, entity } = session;
  const held = schema.components.filter(
    ({ name, kind }) => kind === "component" && entity?.has.includes(name),
  );
  const holders = (subject === "singletons" ? schema.singletons : held).filter(({ local }) => !local);
  const leaves = holders.flatMap(leavesOf);
  return leaves
    .filter(({ type }) => isNumber(type) || type.kind === "bool" || type.kind === "list")
    .map(({ name }) => name);
}

/** @param {api.Handle | "singletons" | null} subject */
function setSubject(subject) {
  session.subject = subject;
  announce("change");
}

/** @param {api.Recording} recording */
function whyNothing(recording) {
  if (recording.first !== null) {
    const singletons = button("Show the singletons", () => setSubject("singletons"));
    const how = "Select an entity in the table, a tree or the map to see which systems change it.";
    return emptyState("pointer", "Whose history?", how, session.schema.singletons.length > 0 && singletons);
  }
  if (recording.refusal) return emptyState("warning", "The game cannot be recorded", recording.refusal);
  if (recording.on) return emptyState("history", "Waiting for the first frame");
  const start = button("Start recording", toggleRecording, { icon: "record", className: "primary" });
  const why = "Record the game to go back to any frame, plot a field, and see which system changed it.";
  return emptyState("history", "Nothing is recorded yet", why, start);
}

/** @returns {Screen} */
export function historyScreen() {
  const plot = new Plot();
  const title = el("h2", "clip");
  const other = el("span");
  const fields = select("Field to plot", [], (path) => {
    session.plotted = path;
    announce("change");
  });
  const only = el("input", { type: "checkbox", onchange: () => announce("change") });
  const body = el("tbody");
  const head = tableHead(["Frame", "Field", "Before", "After", "Changed by"], [0]);
  const note = el("span", { role: "status" });
  const instead = el("div", "cover");
  const content = el(
    "div",
    "screen history",
    el("div", "toolbar", title, fields, plot.readout, el("span", "grow"), other),
    plot.element,
    el("div", "scroll", el("table", { className: "changes", ariaLabel: "Changes" }, head, body)),
    el("footer", "statusbar", note, el("span", "grow"), el("label", "line", only, "Only the plotted field")),
  );

  /** @param {api.Handle | "singletons"} subject */
  function drawToolbar(subject) {
    const { current, entity } = session;
    const name = entity ? entityText(entity) : api.label(current ?? "0");
    setText(title, subject === "singletons" ? "Singletons" : name);
    fillIfChanged(other, [subject, current], () => [
      subject === "singletons"
        ? current && button(`Show ${api.label(current)}`, () => setSubject(current), { className: "quiet" })
        : session.schema.singletons.length > 0 &&
          button("Show the singletons", () => setSubject("singletons"), { className: "quiet" }),
    ]);
    const paths = plottable();
    // A field in a long array is not on offer, but its own button can ask for it.
    const root = (/** @type {string} */ path) => path.split("[")[0];
    const { plotted } = session;
    if (plotted && !paths.includes(plotted) && paths.map(root).includes(root(plotted))) paths.push(plotted);
    const path = plotted && paths.includes(plotted) ? plotted : paths.at(0);
    fillIfChanged(fields, paths, () => paths.map(option));
    if (path && fields.value !== path) fields.value = path;
    fields.hidden = plot.element.hidden = plot.readout.hidden = !path;
    return path;
  }

  async function refresh() {
    const { subject } = session;
    const game = session.status?.game;
    if (!game) return;
    const { recording } = game;
    const canShow = subject !== null && recording.first !== null;
    content.hidden = !canShow;
    fillIfChanged(instead, [canShow, recording.first === null, recording.on, recording.refusal], () => [
      !canShow && whyNothing(recording),
    ]);
    if (!canShow) return;

    const path = drawToolbar(subject);
    const [series, log] = await Promise.all([
      path ? api.plot({ entity: subject, path }) : null,
      api.changes({
        entity: subject,
        count: FRAMES,
        last: game.paused ? game.frame : undefined,
        path: only.checked ? path : undefined,
      }),
    ]);
    if (subject !== session.subject) return;
    if (series) plot.show(series);
    fillIfChanged(body, log.frames, () => log.frames.flatMap(frameRows));
    if (!log.ready || series?.ready === false) setText(note, "Reading the recording…");
    else if (log.frames.length === 0) setText(note, "No change up to this frame");
    else
      setText(
        note,
        log.frames.length < FRAMES
          ? "Every change up to this frame"
          : `The latest ${FRAMES} frames with changes. Go back to see earlier ones.`,
      );
  }

  return { element: el("div", "stack", content, instead), refresh };
}
