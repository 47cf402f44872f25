/** The bar along the top: what is being inspected, and how it is doing. */

import { attempt } from "../actions.js";
import * as api from "../api.js";
import { fileNames, showFile, shownFile } from "../model/files.js";
import { counted } from "../model/format.js";
import { on, session } from "../model/session.js";
import { el, fillIfChanged, setText } from "../ui/dom.js";
import { toggleTheme } from "../ui/theme.js";
import { button, iconButton, select } from "../ui/widgets.js";

/** @returns {[text: string, tone: string]} */
function condition() {
  const { status } = session;
  const game = status?.game;
  if (status?.state === "file") return ["Read only", ""];
  if (status?.state === "waiting") return ["Waiting", ""];
  if (!game) return status || session.failure ? ["Disconnected", "bad"] : ["Connecting", ""];
  if (!game.responding) return ["Not responding", "bad"];
  const behind = (game.recording.last ?? 0) - game.frame;
  if (behind > 0) return [`${counted(behind, "frame")} back`, "past"];
  return game.paused ? ["Paused", "past"] : ["Running", "good"];
}

/** @param {api.Status} status */
function source({ files, games, game }) {
  if (files.length > 1) {
    const menu = select(
      "File to browse",
      fileNames().map((label, index) => ({ value: String(index), label })),
      (index) => attempt(showFile(Number(index))),
    );
    return Object.assign(menu, { value: String(shownFile) });
  }
  if (game && games.length > 1) {
    const choices = games.map(({ id, name }) => ({ value: id, label: `${name} (${id})` }));
    return Object.assign(
      select("Game", choices, (id) => attempt(api.attach(id))),
      { value: game.id },
    );
  }
  return el("strong", { className: "clip", title: files[0]?.name ?? "" }, game?.name ?? fileNames()[0]);
}

/** @param {() => void} showShortcuts */
export function header(showShortcuts) {
  const name = el("span", "source");
  const state = el("span", { className: "state", ariaLabel: "State" });
  const count = el("span", "muted");

  on("status", () => {
    const { status } = session;
    const [text, tone] = condition();
    const subject = status?.game ?? status?.files[shownFile];
    setText(state, text);
    state.className = `state ${tone}`;
    setText(count, subject ? counted(subject.entities, "entity", "entities") : "");
    fillIfChanged(name, [status?.files, status?.games, status?.game?.id, shownFile], () => [
      status && source(status),
    ]);
    document.title = subject ? `${subject.name} · Weft inspector` : "Weft inspector";
  });

  return el(
    "header",
    "top",
    el("img", { src: "logo.svg", alt: "", width: 22, height: 22 }),
    el("h1", {}, "Weft ", el("span", "muted", "inspector")),
    name,
    state,
    count,
    el("span", "grow"),
    button("Shortcuts", showShortcuts, {
      icon: "keys",
      className: "quiet",
      title: "List the keyboard shortcuts (?)",
    }),
    iconButton("theme", "Switch between light and dark (T)", toggleTheme),
  );
}
