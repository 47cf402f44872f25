/** Pausing, stepping, recording and going back. */

import { attempt } from "./actions.js";
import * as api from "./api.js";
import { oneAtATime } from "./model/repeat.js";
import { session, setGame } from "./model/session.js";

export const recorder = { budget: 256 * 2 ** 20 };

/** @param {Promise<api.Game>} request */
const control = (request) => attempt(request.then(setGame));

export async function togglePause() {
  const game = session.status?.game;
  if (game) await control(api.pause(!game.paused));
}

/** @param {number} frames */
export const step = (frames) => control(api.step(frames));

export async function toggleRecording() {
  const game = session.status?.game;
  if (game) await control(api.record(!game.recording.on, recorder.budget));
}

/** Where the user has asked to be, until the game is there. @type {number | null} */
let wanted = null;

const goToWanted = oneAtATime(async () => {
  const frame = wanted;
  if (frame !== null) await control(api.seek(frame));
  if (wanted === frame) wanted = null;
});

/**
 * While the game is busy with one frame, only the latest of those asked for is kept.
 * @param {number} frame
 */
export function seek(frame) {
  const { first = null, last = null } = session.status?.game?.recording ?? {};
  if (first === null || last === null) return;
  wanted = Math.max(first, Math.min(frame, last));
  goToWanted();
}

export const shownFrame = () => wanted ?? session.status?.game?.frame ?? 0;

/** @type {string | undefined} */
let told;

/** Has the game watch the subject system by system. It is told once, so that two tabs do not fight. */
export function followSubject() {
  const { subject, status } = session;
  if (!status?.game?.responding) return;
  const now = `${status.schemaVersion} ${status.game.recording.on} ${subject}`;
  if (told === now) return;
  told = now;
  if (subject === null || subject === status.game.following) return;
  api.follow(subject).catch((error) => {
    if (!(error instanceof api.ApiError)) throw error;
    if (error.code === "busy") told = undefined;
  });
}
