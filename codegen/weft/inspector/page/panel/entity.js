/** Everything that one entity holds, ready to edit. */

import { addToCurrent, attempt, cloneCurrent, destroySelection } from "../actions.js";
import * as api from "../api.js";
import { card } from "../editors/card.js";
import { enumEditor } from "../editors/choices.js";
import { Place } from "../editors/place.js";
import { valueEditor } from "../editors/value.js";
import { exportSelection } from "../export.js";
import { timeLeftText } from "../model/format.js";
import { componentsOf } from "../model/paths.js";
import { goBack, isFile, session } from "../model/session.js";
import { el, fillIfChanged, Keyed, setText } from "../ui/dom.js";
import { button, iconButton } from "../ui/widgets.js";
import { askForLink, linksCard } from "./links.js";

/** @import { Owner } from "../editors/place.js" */

/** @param {string} name */
const componentNamed = (name) => /** @type {api.Component} */ (session.components.get(name));

/** @param {api.Handle} entity */
export function entityView(entity) {
  /** @type {Owner} */
  const owner = { entity, mentioned: {} };

  /** @param {string} name */
  function removeButton(name) {
    const remove = () => attempt(api.edit({ op: "remove", entity, name }));
    return iconButton("close", `Remove ${name}`, remove, "small live-only");
  }

  /** By the component's name. @type {Map<string, HTMLElement>} */
  const timeLabels = new Map();

  /** @param {string} name */
  function timeLabel(name) {
    const label =
      timeLabels.get(name) ?? el("small", { className: "muted", title: "Time left", hidden: true });
    timeLabels.set(name, label);
    return label;
  }

  const title = el("h2", "clip");
  const type = el("span", "badge accent");
  const back = iconButton("left", "Back (B)", goBack);
  const dead = el("div", { className: "notice", role: "status" });
  // It keeps its height with no tags, so that one which comes and goes does not move the fields.
  const tags = el("div", { className: "wrap tags", hidden: componentsOf("tag", "group").length === 0 });
  const [stateList, valueList, targetList, sourceList] = [
    el("div", "states"),
    el("div"),
    el("div"),
    el("div"),
  ];

  const states = new Keyed(stateList, (name) => {
    const { tags: names, doc } = componentNamed(name);
    const values = names.map((tag) => ({ name: tag, doc: componentNamed(tag).doc }));
    const editor = enumEditor(name, values, (tag) => api.edit({ op: "add", entity, name: tag }));
    const leave = () =>
      attempt(api.edit({ op: "remove", entity, name: session.entity?.states[name] ?? name }));
    const element = el(
      "div",
      "field",
      el("span", { className: "name clip", title: doc }, name, el("small", {}, "state")),
      editor.element,
      el("span", "tools", timeLabel(name), iconButton("close", `Remove ${name}`, leave, "small live-only")),
    );
    return { element, update: editor.update };
  });
  const values = new Keyed(valueList, (name) => {
    const component = componentNamed(name);
    const editor = valueEditor(/** @type {api.Type} */ (component.type), new Place(owner, name));
    const tools = [timeLabel(name), removeButton(name)];
    return { element: card(component, tools, editor.element), update: editor.update };
  });
  /** @type {string[]} */
  let mutual = [];
  const targets = new Keyed(targetList, (name) =>
    linksCard(entity, componentNamed(name), "targets", mutual.includes(name)),
  );
  const sources = new Keyed(sourceList, (name) => linksCard(entity, componentNamed(name), "sources"));

  const hasRelations = componentsOf("relation", "many").length > 0;
  const element = el(
    "div",
    "entity",
    el(
      "header",
      "toolbar",
      back,
      title,
      type,
      el("span", "grow"),
      iconButton("download", "Export as a scene (X)", exportSelection),
      iconButton("copy", "Clone (D)", cloneCurrent, "live-only"),
      iconButton("trash", "Destroy (Delete)", destroySelection, "live-only"),
    ),
    dead,
    el("div", "scroll", tags, stateList, valueList, targetList, sourceList),
    el(
      "footer",
      "toolbar live-only",
      button("Add component", addToCurrent, {
        icon: "plus",
        className: "grow",
        title: "Add a component, tag or group (A)",
      }),
      hasRelations && button("Link", () => askForLink(entity), { icon: "go" }),
    ),
  );
  setText(title, api.label(entity));
  type.hidden = true;

  /** @param {api.Entity} details */
  function show(details) {
    owner.mentioned = details.mentioned;
    mutual = details.mutual;
    setText(title, `${api.label(entity)} ${details.name ?? ""}`.trimEnd());
    title.title = `Handle ${entity}`;
    setText(type, details.type ?? "");
    type.hidden = !details.type;

    const inStates = Object.values(details.states);
    const marks = componentsOf("tag", "group").filter(
      ({ name }) => details.has.includes(name) && !inStates.includes(name),
    );
    fillIfChanged(tags, marks, () =>
      marks.length === 0
        ? [el("span", "muted", "No tags")]
        : marks.map(({ name, doc, kind }) =>
            el("span", { className: "badge", title: doc || kind }, name, timeLabel(name), removeButton(name)),
          ),
    );
    updateAll(states, details.states);
    updateAll(values, details.values);
    updateAll(targets, details.targets);
    updateAll(sources, details.sources);
    for (const [name, label] of timeLabels) {
      const seconds = details.timeLeft[details.states[name] ?? name];
      label.hidden = seconds === undefined;
      setText(label, seconds === undefined ? "" : timeLeftText(seconds));
    }
  }

  return {
    element,
    /** @param {api.Entity | null} details null if it is not alive; its last values stay */
    update(details) {
      back.hidden = session.trail.length === 0;
      element.classList.toggle("dead", !details);
      const when = isFile() ? "in this file" : "in this frame";
      setText(dead, details ? "" : `${api.label(entity)} is not alive ${when}.`);
      if (details) show(details);
    },
  };
}

/**
 * @template T
 * @param {Keyed<{element: HTMLElement, update: (value: T) => void}>} parts
 * @param {Record<string, T>} byName
 */
function updateAll(parts, byName) {
  const names = Object.keys(byName).filter((name) => session.components.has(name));
  parts.show(names).forEach((part, index) => part.update(byName[names[index]]));
}
