/** The side panel, which shows the current entity. */

import { findEntity, isFile, session } from "../model/session.js";
import { el, fill } from "../ui/dom.js";
import { emptyState } from "../ui/widgets.js";
import { entityView } from "./entity.js";

/** @import { Handle } from "../api.js" */

export function entityPanel() {
  const element = el("aside", { className: "panel", ariaLabel: "Entity" });
  const verb = isFile() ? "see" : "see and edit";
  const nothing = emptyState("pointer", "No entity selected", `Choose one to ${verb} all that it holds.`);
  /** @type {{handle: Handle, view: ReturnType<typeof entityView>} | null} */
  let shown = null;
  fill(element, [nothing]);

  async function refresh() {
    const handle = session.current;
    if (!handle) {
      if (shown) fill(element, [nothing]);
      shown = null;
      return;
    }
    const details = await findEntity(handle);
    if (handle !== session.current) return;
    session.entity = details ?? session.entity;
    if (shown?.handle !== handle) {
      shown = { handle, view: entityView(handle) };
      fill(element, [shown.view.element]);
    }
    shown.view.update(details);
  }

  return { element, refresh };
}
