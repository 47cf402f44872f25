/** Brings the selection back after a page reload, if the game or the file is still the same. */

import { keep, writeAddress } from "./address.js";
import { showFile, shownFile } from "./files.js";
import { on, select, session } from "./session.js";

/** @import { Handle } from "../api.js" */

/** @type {{source: string, current: Handle | null, selected: Handle[]}} */
const selection = keep("selection", { source: "", current: null, selected: [] });

/** Handles mean nothing in another. */
const source = () => session.status?.game?.id ?? session.status?.files[shownFile]?.name ?? "";

async function restore() {
  const { source: wanted, current, selected } = selection;
  const file = session.status?.files.findIndex(({ name }) => name === wanted) ?? -1;
  if (file > 0) await showFile(file);
  if (wanted === source()) select(current, selected);
}

export function keepSelection() {
  let isRestored = false;
  on("world", () => {
    if (isRestored) return;
    isRestored = true;
    restore();
  });
  on("change", () => {
    if (!isRestored) return;
    Object.assign(selection, { source: source(), current: session.current, selected: [...session.selected] });
    writeAddress();
  });
}
