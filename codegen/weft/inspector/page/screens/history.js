/** One entity's past: a field over time, and which system changed what in each frame. */

import * as api from "../api.js";
import { entityText, grouped, percent, secondsText } from "../model/format.js";
import { isNumber, leavesOf } from "../model/paths.js";
import { announce, session } from "../model/session.js";
import { frameNumber, seek, toggleRecording } from "../time.js";
import { el, fillIfChanged, setText } from "../ui/dom.js";
import { button, emptyState, iconButton, select, tableHead } from "../ui/widgets.js";
import { MOST_LINES, Plot } from "./plot.js";

/** @import { Screen } from "./screen.js" */

const FRAMES = 30;

/** @param {api.Blame} change */
function author({ by, system }) {
  /** @type {Record<api.Cause, [text: string, title: string]>} */
  const words = {
    system: [system || "a system", "This system, or a listener or hook that it set off"],
    deed: [`${system}, by a command or hook`, "A command that it recorded, or its begin or end hook"],
    outside: ["game code", "The game's own code, between updates"],
    inspector: ["inspector", "An edit from this page, or a seek in the replay"],
    timer: ["timer", "A timer ran out"],
    rollback: ["rollback", "The session ran earlier frames again, with the input that had come since"],
    unrecorded: ["not recorded", "It changed while the recording was off"],
    compaction: [
      "game code, with a compaction",
      "A compaction gives each entity that it moves a new handle, and so a new history",
    ],
  };
  const [text, title] = words[by];
  return el("span", { className: by === "system" || by === "deed" ? "badge accent" : "badge", title }, text);
}

/** @param {{frame: number, seconds: number, changes: api.Blame[]}} entry */
function frameRows({ frame, seconds, changes }) {
  const link = button(grouped(frameNumber(frame)), () => seek(frame), {
    className: "link",
    title: "Go to this frame",
  });
  // On the press, since the list may move before a click is complete.
  link.onpointerdown = () => seek(frame);
  return changes.map((change, index) =>
    el(
      "tr",
      index === 0 ? "first" : "",
      el("td", "number", index === 0 && link),
      el("td", "number muted", index === 0 && secondsText(seconds)),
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

/**
 * @param {api.Path} path
 * @param {api.Type | null} type
 * @returns {api.Path[]} each struct in it that has two to four floats, and nothing else
 */
function vectorsIn(path, type) {
  if (type?.kind !== "struct") return [];
  const { fields } = type;
  if (fields.length >= 2 && fields.length <= 4 && fields.every(({ type }) => /^f\d/.test(type.kind)))
    return [path];
  return fields.flatMap((field) => vectorsIn(`${path}.${field.name}`, field.type));
}

/** @returns {Map<api.Path, string>} the subject's fields that can be plotted, with their labels */
function plottable() {
  const { subject, schema, entity } = session;
  // One that is not alive in this frame may have had anything.
  const held = schema.components.filter(
    ({ name, kind }) => kind === "component" && (entity?.has.includes(name) ?? true),
  );
  const holders = (subject === "singletons" ? schema.singletons : held).filter(({ local }) => !local);
  const labels = new Map();
  for (const holder of holders) {
    for (const { name, type } of leavesOf(holder)) {
      if (isNumber(type) || type.kind === "bool" || type.kind === "list") labels.set(name, name);
    }
    for (const path of vectorsIn(holder.name, holder.type)) labels.set(path, `length of ${path}`);
  }
  return labels;
}

/** @param {api.Handle | "singletons" | null} subject */
function setSubject(subject) {
  session.subject = subject;
  announce("change");
}

/** @param {api.Handle | "singletons"} subject */
function leftOut(subject) {
  const { schema, entity } = session;
  const held = schema.components.filter(({ name }) => entity?.has.includes(name));
  const names = (subject === "singletons" ? schema.singletons : held)
    .filter(({ local }) => local)
    .map(({ name }) => name);
  return names.length > 0 ? `. What is local is not recorded: ${names.join(", ")}` : "";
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
  /** The lines after the first. @type {Set<api.Path>} */
  const added = new Set();
  const adder = select("Add a line", [], (path) => {
    added.add(path);
    adder.value = "";
    announce("change");
  });
  const legend = el("span", "line");
  const only = el("input", { type: "checkbox", onchange: () => announce("change") });
  const body = el("tbody");
  const head = tableHead(["Frame", "Time", "Field", "Before", "After", "Changed by"], [0, 1]);
  const note = el("span", { role: "status" });
  const instead = el("div", "cover");
  const content = el(
    "div",
    "screen history",
    el("div", "toolbar", title, fields, adder, el("span", "grow"), other),
    el("div", "toolbar", legend, plot.readout),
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
    const labels = plottable();
    // A field in a long array is not on offer, but its own button can ask for it.
    const root = (/** @type {string} */ path) => path.split("[")[0];
    const { plotted } = session;
    if (plotted && !labels.has(plotted) && [...labels.keys()].map(root).includes(root(plotted)))
      labels.set(plotted, plotted);
    const paths = [...labels.keys()];
    const first = plotted && labels.has(plotted) ? plotted : paths.at(0);
    const lines = first ? [first, ...[...added].filter((path) => path !== first && labels.has(path))] : [];
    const option = (/** @type {string} */ value) =>
      el("option", { value }, labels.get(value) ?? "Add a line");
    fillIfChanged(fields, paths, () => paths.map(option));
    if (first && fields.value !== first) fields.value = first;
    const others = ["", ...paths.filter((path) => !lines.includes(path))];
    fillIfChanged(adder, others, () => others.map(option));
    lines.splice(MOST_LINES);
    fillIfChanged(legend, lines, () =>
      lines.map((path, index) => key(path, labels.get(path) ?? path, index)),
    );
    fields.hidden = plot.element.hidden = plot.readout.hidden = !first;
    adder.hidden = others.length === 1 || lines.length === MOST_LINES;
    return lines;
  }

  /**
   * @param {api.Path} path
   * @param {string} label
   * @param {number} index
   */
  function key(path, label, index) {
    const remove = () => {
      added.delete(path);
      announce("change");
    };
    const element = el(
      "span",
      "line",
      `● ${label}`,
      index > 0 && iconButton("close", `Remove ${label}`, remove),
    );
    element.style.color = `var(--series-${index})`;
    return element;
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

    const paths = drawToolbar(subject);
    const [lines, log] = await Promise.all([
      Promise.all(paths.map((path) => api.plot({ entity: subject, path }))),
      api.changes({
        entity: subject,
        count: FRAMES,
        last: game.paused ? game.frame : undefined,
        path: only.checked ? paths[0] : undefined,
      }),
    ]);
    if (subject !== session.subject) return;
    plot.show(lines);
    fillIfChanged(body, [log.frames, game.replay?.stretches], () => log.frames.flatMap(frameRows));
    if (!log.ready || lines.some(({ ready }) => !ready))
      setText(note, `Reading the recording… ${percent(log.progress)}`);
    else if (log.frames.length === 0) setText(note, `No change up to this frame${leftOut(subject)}`);
    else
      setText(
        note,
        log.frames.length < FRAMES
          ? `Every change up to this frame${leftOut(subject)}`
          : `The latest ${FRAMES} frames with changes. Go back to see earlier ones.`,
      );
  }

  return { element: el("div", "stack", content, instead), refresh };
}
