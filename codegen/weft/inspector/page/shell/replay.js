/** The bar for a game that plays a replay: where it is, whether it agrees, and going to any frame. */

import { attempt } from "../actions.js";
import * as api from "../api.js";
import { grouped } from "../model/format.js";
import { oneAtATime } from "../model/repeat.js";
import { on, session, setGame } from "../model/session.js";
import { numberOnScreen } from "../time.js";
import { el, setText } from "../ui/dom.js";
import { iconButton } from "../ui/widgets.js";

/** Where the user has asked to be, until the game is there. @type {number | null} */
let wanted = null;

const goToWanted = oneAtATime(async () => {
  const frame = wanted;
  if (frame !== null) await attempt(api.seekReplay(frame).then(setGame));
  if (wanted === frame) wanted = null;
});

function shownFrame() {
  const game = session.status?.game;
  return wanted ?? (game ? numberOnScreen(game) : 0);
}

/** @param {number} frame */
function seek(frame) {
  const replay = session.status?.game?.replay;
  if (!replay) return;
  wanted = Math.max(replay.first, Math.min(frame, replay.end));
  goToWanted();
}

export function replayBar() {
  const frame = el("span", { className: "frame", ariaLabel: "Position in the replay" });
  const slider = el("input", { type: "range", className: "grow", ariaLabel: "Seek in the replay" });
  const verdict = el("span", { className: "muted clip", ariaLabel: "Checks" });
  let isDragging = false;
  slider.onpointerdown = () => (isDragging = true);
  slider.onpointerup = slider.onpointercancel = () => (isDragging = false);
  slider.oninput = () => seek(slider.valueAsNumber);
  const element = el(
    "fieldset",
    { className: "timeline", ariaLabel: "Replay", hidden: true },
    frame,
    iconButton("left", "Back in the replay", () => seek(shownFrame() - 1)),
    slider,
    iconButton("right", "Forward in the replay", () => seek(shownFrame() + 1)),
    verdict,
  );

  on("status", () => {
    const game = session.status?.game;
    element.hidden = !game?.replay;
    if (!game?.replay) return;
    const { replay } = game;
    element.disabled = !game.responding;
    setText(frame, `Replay at ${grouped(numberOnScreen(game))} of ${grouped(replay.end)}`);
    verdict.title = replay.trouble ?? `Agrees up to frame ${grouped(replay.checked)}`;
    setText(verdict, verdict.title);
    if (!isDragging) Object.assign(slider, { min: replay.first, max: replay.end, value: shownFrame() });
  });
  return element;
}
