/** The world's singletons, ready to edit. */

import * as api from "../api.js";
import { card } from "../editors/card.js";
import { Place } from "../editors/place.js";
import { valueEditor } from "../editors/value.js";
import { session } from "../model/session.js";
import { el } from "../ui/dom.js";
import { emptyState } from "../ui/widgets.js";

/** @import { Screen } from "./screen.js" */

/** @returns {Screen} */
export function singletonsScreen() {
  const { singletons } = session.schema;
  if (singletons.length === 0) {
    const why = "A singleton is a value that the world has exactly one of. The schema declares none.";
    return {
      element: el("div", "screen", emptyState("globe", "No singletons", why)),
      refresh: async () => {},
    };
  }
  const owner = { entity: null, mentioned: {} };
  const editors = singletons.map(({ name, type }) => valueEditor(type, new Place(owner, name)));
  const cards = singletons.map((singleton, index) => card(singleton, [], editors[index].element));

  async function refresh() {
    const values = await api.singletons();
    singletons.forEach(({ name }, index) => {
      cards[index].hidden = !(name in values);
      if (name in values) editors[index].update(values[name]);
    });
  }

  return { element: el("div", "screen", el("div", "scroll", el("div", "singletons", ...cards))), refresh };
}
