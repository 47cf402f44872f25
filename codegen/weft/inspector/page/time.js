/** Pausing, stepping, recording and going back. Frames and edits are dropped only after a question. */

import { attempt } from "./actions.js";
import * as api from "./api.js";
import { counted, grouped } from "./model/format.js";
import { oneAtATime } from "./model/repeat.js";
import { session, setGame } from "./model/session.js";
import { confirm } from "./ui/dialog.js";

export const recorder = { budget: 256 * 2 ** 20 };

/** @param {Promise<api.Game>} request */
const control = (request) => attempt(request.then(setGame));

/** @param {api.Game} game */
export const framesBack = ({ frame, recording }) => Math.max(0, (recording.last ?? 0) - frame);

/**
 * The number that the user knows a recorded frame by: in a replay, the replay's.
 * @param {number} recorded
 */
export function frameNumber(recorded) {
  const stretches = session.status?.game?.replay?.stretches ?? [];
  const stretch = stretches.findLast((each) => each.recorded <= recorded);
  return stretch ? stretch.frame + recorded - stretch.recorded : recorded;
}

/**
 * The same for the frame on screen, which may not be recorded.
 * @param {api.Game} game
 */
export const numberOnScreen = (game) =>
  game.replay && framesBack(game) === 0 ? game.replay.frame : frameNumber(game.frame);

/** Whether the frame that is shown may be left. The game's word counts, as the page's status may be old. */
async function mayLeave() {
  const game = (await attempt(api.status()))?.game;
  if (!game?.recording.edited) return true;
  const how = "To keep them, cancel and press Resume here.";
  return confirm(`Drop your edits to frame ${grouped(game.frame)}?`, how, "Drop the edits");
}

/** In the past, the game goes on from its newest frame. */
export async function togglePause() {
  const game = session.status?.game;
  if (!game) return;
  if (framesBack(game) > 0) {
    if (!(await mayLeave())) return;
    await control(api.seek(game.frame + framesBack(game), { dropEdits: true }));
  }
  await control(api.pause(!game.paused));
}

export async function resumeHere() {
  const game = session.status?.game;
  if (!game) return;
  const title = `Drop the ${counted(framesBack(game), "later frame")}?`;
  if (await confirm(title, `The game goes on from frame ${grouped(game.frame)}.`, "Drop and resume"))
    await control(api.branch().then(() => api.pause(false)));
}

/** @param {number} frames */
export async function step(frames) {
  const game = session.status?.game;
  if (game && (wanted || framesBack(game) > 0)) seek(shownFrame() + frames);
  else await control(api.step(frames));
}

export async function toggleRecording() {
  const game = session.status?.game;
  if (!game) return;
  const { on, bytes } = game.recording;
  const why = "What is recorded already takes more than the memory that you have chosen.";
  if (on || bytes <= recorder.budget || (await confirm("Drop the oldest frames?", why, "Drop and record")))
    await control(api.record(!on, recorder.budget));
}

export async function discardRecording() {
  if (await confirm("Discard the recording?", "The game stays at its newest frame.", "Discard"))
    await control(api.discard());
}

/** Where the user has asked to be, until the game is there. @type {{frame: number, nearest: boolean} | null} */
let wanted = null;

const goToWanted = oneAtATime(async () => {
  if (!wanted) return;
  const isAllowed = await mayLeave();
  const goal = wanted;
  if (isAllowed) await control(api.seek(goal.frame, { nearest: goal.nearest, dropEdits: true }));
  if (wanted === goal) wanted = null;
});

/**
 * While the game is busy with one frame, only the latest of those asked for is kept.
 * @param {number} frame
 * @param {boolean} [nearest] if it was never recorded, and not the next in that direction
 */
export function seek(frame, nearest = false) {
  const game = session.status?.game;
  if (!game || game.recording.first === null) return;
  wanted = { frame: Math.max(game.recording.first, Math.min(frame, game.frame + framesBack(game))), nearest };
  goToWanted();
}

export const shownFrame = () => wanted?.frame ?? session.status?.game?.frame ?? 0;
