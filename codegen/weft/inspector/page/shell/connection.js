/** Says why there is nothing to inspect, or why the game is not doing what was asked. */

import { on, session } from "../model/session.js";
import { el, fillIfChanged } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { emptyState } from "../ui/widgets.js";

const code = (/** @type {string} */ text) => el("code", {}, text);

function explanation() {
  const { status, failure } = session;
  if (failure?.code === "forbidden") {
    const how = el(
      "p",
      {},
      "Open the whole address that ",
      code("weft inspect"),
      " printed. It is new in each run.",
    );
    return emptyState("warning", "This tab has no valid token", how);
  }
  if (failure?.code === "offline") {
    const how = el("p", {}, "Run ", code("weft inspect"), " again, and open the address that it prints.");
    return emptyState("plug", "The inspector has stopped", how);
  }
  if (failure) return emptyState("warning", "The inspector cannot go on", failure.message);
  if (!status || status.state === "connected" || status.state === "file") return null;
  const problem = status.problem && el("div", "notice bad", status.problem);
  if (status.state === "disconnected") {
    return emptyState(
      "plug",
      "The game has gone",
      "Start it again, and this page reconnects by itself.",
      problem,
    );
  }
  return emptyState(
    "plug",
    "Waiting for a game",
    el(
      "p",
      {},
      "Link the game to ",
      code("Weft::inspector"),
      ", call ",
      code("weft_inspector_start(manager, NULL)"),
      " and run it. This page connects by itself.",
    ),
    el("p", {}, "Looking in ", code(status.directory)),
    problem,
  );
}

function warning() {
  const game = session.status?.game;
  if (game?.responding === false)
    return "The game is not answering. It may be at a breakpoint, or loading. These values are old.";
  if (game?.recording.readOnly)
    return `This frame can be read, but the game cannot go back to it. ${game.recording.readOnly}`;
  return game?.recording.on && game.recording.refusal
    ? `Frames are not being recorded. ${game.recording.refusal}`
    : "";
}

/** @param {HTMLElement} workspace is put out of reach while there is no game */
export function connectionNotices(workspace) {
  const cover = el("div", { className: "cover connection", role: "status" });
  const banner = el("div", { className: "notice", role: "status" });
  on("status", () => {
    const { status, failure } = session;
    fillIfChanged(cover, [status?.state, status?.problem, failure?.code], () => [explanation()]);
    fillIfChanged(banner, warning(), () => (warning() ? [icon("warning"), warning()] : []));
    workspace.inert = cover.hasChildNodes();
  });
  return { cover, banner };
}
