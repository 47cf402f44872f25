/** The bar along the bottom: pause, step, record and scrub. */

import { bytesText, grouped, secondsText } from "../model/format.js";
import { on, session } from "../model/session.js";
import {
  discardRecording,
  frameNumber,
  framesBack,
  numberOnScreen,
  recorder,
  resumeHere,
  seek,
  shownFrame,
  step,
  togglePause,
  toggleRecording,
} from "../time.js";
import { el, fillIfChanged, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button, iconButton, select } from "../ui/widgets.js";

const BUDGETS = [16, 64, 256, 1024].map((mebibytes) => mebibytes * 2 ** 20);

export function timeline() {
  const play = button("", togglePause, { className: "play", title: "Pause or resume the game (Space)" });
  const frame = el("span", { className: "frame", ariaLabel: "Frame" });
  const seconds = el("span", { className: "muted", ariaLabel: "Seconds" });
  const branch = button("Resume here", resumeHere, {
    title: "Go on from this frame, and drop the later ones",
  });
  const record = button("", toggleRecording, { className: "record" });
  const slider = el("input", { type: "range", className: "grow", ariaLabel: "Recorded frames" });
  const [first, last, used] = [el("span", "muted"), el("span", "muted"), el("span", "muted used")];
  const hint = el("span", "muted clip grow");
  const scrubber = el(
    "div",
    "line grow scrubber",
    iconButton("left", "Previous recorded frame ([)", () => seek(shownFrame() - 1)),
    first,
    slider,
    last,
    iconButton("right", "Next recorded frame (])", () => seek(shownFrame() + 1)),
    iconButton("close", "Discard the recording", discardRecording),
  );
  const choices = BUDGETS.map((bytes) => ({ value: String(bytes), label: bytesText(bytes) }));
  const budget = select("Memory for the recording", choices, (bytes) => (recorder.budget = Number(bytes)));
  budget.title = "Memory for the recording. The oldest frames make room.";
  budget.value = String(recorder.budget);

  let isDragging = false;
  slider.onpointerdown = () => (isDragging = true);
  slider.onpointerup = slider.onpointercancel = () => (isDragging = false);
  slider.oninput = () => seek(slider.valueAsNumber, true);

  const stepper = button("Step", () => step(1), { icon: "step", title: "Run one update (.)" });
  const element = el(
    "fieldset",
    { className: "timeline", ariaLabel: "Time", hidden: true },
    play,
    stepper,
    branch,
    frame,
    seconds,
    record,
    hint,
    scrubber,
    used,
    budget,
  );

  on("status", () => {
    const game = session.status?.game;
    element.hidden = !game;
    if (!game) return;
    const { recording, paused } = game;
    const isPast = framesBack(game) > 0;
    const verb = paused ? "Resume" : "Pause";
    element.disabled = !game.responding;
    element.classList.toggle("past", isPast);
    fillIfChanged(play, verb, () => [icon(paused ? "play" : "pause"), verb]);
    play.title = isPast ? "Go on from the newest frame (Space)" : `${verb} the game (Space)`;
    stepper.title = isPast ? "Go to the next recorded frame (.)" : "Run one update (.)";
    branch.hidden = !isPast || recording.readOnly !== null;
    fillIfChanged(record, recording.on, () => [icon("record"), recording.on ? "Recording" : "Record"]);
    record.ariaPressed = String(recording.on);
    record.title = recording.on ? "Stop, and keep what is recorded (R)" : "Record from now on (R)";
    setText(frame, `Frame ${grouped(numberOnScreen(game))}`);
    frame.title = game.replay ? "Of the replay" : "Updates since the inspector started";
    setText(seconds, secondsText(game.seconds));

    hint.hidden = recording.first !== null;
    scrubber.hidden = !hint.hidden;
    setText(hint, recording.on ? "No frame is recorded yet." : "Record to go back in time.");
    budget.hidden = recording.on;
    used.hidden = !recording.on;
    setText(used, `${bytesText(recording.bytes)} of ${bytesText(recording.budget)}`);
    setText(first, grouped(frameNumber(recording.first ?? 0)));
    setText(last, grouped(frameNumber(recording.last ?? 0)));
    first.title = secondsText(recording.firstSeconds ?? 0);
    last.title = secondsText(recording.lastSeconds ?? 0);
    if (!isDragging)
      Object.assign(slider, { min: recording.first, max: recording.last, value: shownFrame() });
  });
  return element;
}
