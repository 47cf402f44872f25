/** The keyboard shortcuts. One table both runs them and lists them. */

import { addToCurrent, cloneCurrent, createEntity, destroySelection } from "../actions.js";
import { exportSelection } from "../export.js";
import { goBack, isFile, isReadable } from "../model/session.js";
import { seek, shownFrame, step, togglePause, toggleRecording } from "../time.js";
import { openDialog } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { toggleTheme } from "../ui/theme.js";

/** @import { Workspace } from "./workspace.js" */

/**
 * @typedef {object} Shortcut
 * @property {string[]} keys As KeyboardEvent names them.
 * @property {string[]} [shown] If they are listed otherwise.
 * @property {string} does
 * @property {(index: number) => unknown} [run] Takes the key's place in `keys`. Without it, a control handles the key.
 * @property {"game" | "nothing"} [needs] By default, a game or a file.
 */

/**
 * @param {Workspace} workspace
 * @returns {() => void} shows the list
 */
export function startShortcuts(workspace) {
  function addFilter() {
    workspace.openQuery();
    workspace.bar?.addFilter();
  }

  /** @type {Record<string, Shortcut[]>} */
  const groups = {
    Everywhere: [
      {
        keys: [..."1234567"],
        shown: ["1", "…", "7"],
        does: "Go to a screen",
        run: (index) => workspace.open(index),
      },
      { keys: ["/"], does: "Search", run: () => workspace.focusSearch() },
      { keys: ["f"], does: "Add a filter", run: addFilter },
      { keys: ["t"], does: "Light or dark", run: toggleTheme, needs: "nothing" },
      { keys: ["?"], does: "This list", run: show, needs: "nothing" },
    ],
    Time: [
      { keys: [" "], shown: ["Space"], does: "Pause or resume", run: togglePause, needs: "game" },
      { keys: ["."], does: "Run one update", run: () => step(1), needs: "game" },
      { keys: ["r"], does: "Start or stop recording", run: toggleRecording, needs: "game" },
      {
        keys: ["[", "]"],
        does: "One recorded frame back or on",
        run: (index) => seek(shownFrame() + [-1, 1][index]),
        needs: "game",
      },
      {
        keys: ["{", "}"],
        does: "Sixty frames back or on",
        run: (index) => seek(shownFrame() + [-60, 60][index]),
        needs: "game",
      },
    ],
    "Table, trees and map": [
      { keys: ["↑", "↓"], does: "Select; with Shift, a range of rows" },
      { keys: ["Ctrl", "A"], does: "Select every row" },
      { keys: ["←", "→"], does: "Close or open a branch" },
      { keys: ["+", "-"], does: "Zoom the map; the arrows move it" },
      { keys: ["Enter"], does: "Pick the point in the middle" },
    ],
    Entities: [
      { keys: ["n"], does: "New entity or prefab", run: createEntity, needs: "game" },
      { keys: ["e"], does: "Edit its fields", run: () => workspace.focusPanel() },
      { keys: ["a"], does: "Add a component", run: addToCurrent, needs: "game" },
      { keys: ["d"], does: "Clone", run: cloneCurrent, needs: "game" },
      { keys: ["Delete"], does: "Destroy the selection", run: destroySelection, needs: "game" },
      { keys: ["b"], does: "Back, after following a reference", run: goBack },
      { keys: ["x"], does: "Export the selection as a scene", run: exportSelection },
    ],
    "In a field": [
      { keys: ["Enter"], does: "Send the value" },
      { keys: ["Esc"], does: "Drop the typing; again, leave the field" },
      { keys: ["↑", "↓"], does: "Add or subtract 1; with Shift, 10" },
      { keys: ["Shift", "Enter"], does: "A new line, in text" },
    ],
  };

  function show() {
    /** @param {Shortcut} shortcut */
    const line = ({ keys, shown = keys, does }) =>
      el(
        "div",
        "line",
        el("span", "grow", does),
        ...shown.map((key) =>
          key === "…" ? key : el("kbd", {}, key.length === 1 ? key.toUpperCase() : key),
        ),
      );
    const sections = Object.entries(groups).map(([title, shortcuts]) =>
      el("section", {}, el("h3", {}, title), ...shortcuts.map(line)),
    );
    openDialog("Keyboard shortcuts", el("div", "shortcuts", ...sections));
  }

  // A button that kept the focus after a click would take the next Space, which is meant for the game.
  /** @param {MouseEvent} event */
  const dropFocus = (event) => {
    const control = /** @type {Element} */ (event.target).closest("a, button");
    if (event.detail > 0 && control instanceof HTMLElement) control.blur();
  };
  addEventListener("click", dropFocus, { capture: true });

  addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    // Many keyboards type [ and { with AltGr, which Windows reports as Ctrl and Alt, or with a Mac's Option.
    const isSymbol = event.altKey && /^[[\]{}]$/.test(event.key);
    const isChord = !isSymbol && (event.ctrlKey || event.metaKey || event.altKey);
    if (event.defaultPrevented || isChord || document.querySelector("dialog[open]")) return;
    if (target.matches("textarea, select, input:not([type=checkbox], [type=range])")) {
      const isSearchDone =
        target.matches("[type=search]") && (event.key === "Enter" || event.key === "ArrowDown");
      if (event.key !== "Escape" && !isSearchDone) return;
      event.preventDefault();
      target.blur();
      workspace.focusScreen();
      return;
    }
    if (event.key === " " && target.matches("button, summary, [type=checkbox]")) return;

    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const shortcut = Object.values(groups)
      .flat()
      .find(({ keys, run }) => run && keys.includes(key));
    if (!shortcut) return;
    event.preventDefault();
    if (event.repeat && !".[]{}".includes(key)) return;
    const isPossible =
      shortcut.needs === "nothing" || (isReadable() && !(shortcut.needs === "game" && isFile()));
    if (isPossible) shortcut.run?.(shortcut.keys.indexOf(key));
  });
  return show;
}
