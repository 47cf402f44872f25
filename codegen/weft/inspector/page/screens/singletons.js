/** The world's singletons, ready to edit, and the events that wait for their time. */

import * as api from "../api.js";
import { card } from "../editors/card.js";
import { Place } from "../editors/place.js";
import { valueEditor } from "../editors/value.js";
import { counted, lineOf, timeLeftText } from "../model/format.js";
import { session } from "../model/session.js";
import { el, fillIfChanged } from "../ui/dom.js";
import { emptyState } from "../ui/widgets.js";

/** @import { Screen } from "./screen.js" */

/** @param {api.Timers} timers */
function timersCard({ name, type, count, soonest }) {
  const rows = soonest.map(({ timeLeft, value }) =>
    el("div", "field", el("span", "name", timeLeftText(timeLeft)), el("span", "clip", lineOf(type, value))),
  );
  return card({ name, doc: "" }, [el("span", "badge", counted(count, "timer"))], ...rows);
}

/** @returns {Screen} */
export function singletonsScreen() {
  const { singletons } = session.schema;
  const why = "A singleton is a value that the world has exactly one of. The schema declares none.";
  const nothing = emptyState("globe", "No singletons", why);
  const timers = el("div", "singletons");
  const owner = { entity: null, mentioned: {} };
  const editors = singletons.map(({ name, type }) => valueEditor(type, new Place(owner, name)));
  const cards = singletons.map((singleton, index) => card(singleton, [], editors[index].element));
  const content = el("div", "scroll", el("div", "singletons", ...cards), timers);
  nothing.hidden = singletons.length > 0;

  async function refresh() {
    const waiting = await api.timers();
    const values = await api.singletons();
    fillIfChanged(timers, waiting, () => waiting.map(timersCard));
    content.hidden = singletons.length + waiting.length === 0;
    nothing.hidden = !content.hidden;
    singletons.forEach(({ name }, index) => {
      cards[index].hidden = !(name in values);
      if (name in values) editors[index].update(values[name]);
    });
  }

  return { element: el("div", "screen", nothing, content), refresh };
}
