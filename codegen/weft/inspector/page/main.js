/** Puts the page together, and starts asking for the status. */

import { forever } from "./model/repeat.js";
import { fetchStatus } from "./model/session.js";
import { connectionNotices } from "./shell/connection.js";
import { header } from "./shell/header.js";
import { replayBar } from "./shell/replay.js";
import { startShortcuts } from "./shell/shortcuts.js";
import { timeline } from "./shell/timeline.js";
import { Workspace } from "./shell/workspace.js";
import { el, fill } from "./ui/dom.js";
import { startTheme } from "./ui/theme.js";
import { toasts } from "./ui/toast.js";

const STATUS_MS = 150;

startTheme();
const workspace = new Workspace();
const { cover, banner } = connectionNotices(workspace.element);
fill(document.body, [
  header(startShortcuts(workspace)),
  banner,
  el("div", "stack", workspace.element, cover),
  replayBar(),
  timeline(),
  toasts,
]);

forever(fetchStatus, () => STATUS_MS);
