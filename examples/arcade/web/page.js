/** Gives the game its display and its files, and starts it. */

import { CanvasDisplay } from "./canvas.js";
import { Keyboard } from "./keyboard.js";

/**
 * Emscripten's files, which are lost with the page.
 * @typedef {{readFile(path: string): Uint8Array, writeFile(path: string, bytes: Uint8Array): void}} Files
 */

/** @typedef {{FS: Files, callMain(): number | undefined}} Game */

/** From arcade.js, which Emscripten writes. @type {((module: object) => Promise<Game>) | undefined} */
const createArcade = Reflect.get(globalThis, "createArcade");

const SCENE = "arcade.scene";
const SAVE = "quick.save";

/** localStorage holds text, so each byte of the save is one character there. */
function keepSave() {
  try {
    localStorage.setItem(
      SAVE,
      Array.from(game.FS.readFile(SAVE), (byte) => String.fromCharCode(byte)).join(""),
    );
    return true;
  } catch (error) {
    console.error(error);
    return false;
  }
}

/** A browser may refuse storage, and the game then starts with no save. */
function keptSave() {
  try {
    return localStorage.getItem(SAVE);
  } catch {
    return null;
  }
}

/** @returns {Promise<Game>} */
async function load() {
  if (!createArcade) throw new Error("arcade.js could not be loaded.");
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  const loaded = await createArcade({
    canvasDisplay: new CanvasDisplay(canvas),
    keyboard: new Keyboard(),
    keepSave,
    printErr: (/** @type {string} */ line) => {
      console.error(line);
      lastError = line;
    },
  });
  const scene = await fetch(SCENE);
  if (!scene.ok) throw new Error(`${SCENE} could not be loaded: HTTP ${scene.status}.`);
  loaded.FS.writeFile(SCENE, new Uint8Array(await scene.arrayBuffer()));
  const save = keptSave();
  if (save)
    loaded.FS.writeFile(
      SAVE,
      Uint8Array.from(save, (character) => character.charCodeAt(0)),
    );
  return loaded;
}

/** @param {string} cause */
function fail(cause) {
  notice.textContent = `The game cannot start. ${cause}`;
  notice.hidden = false;
}

const notice = /** @type {HTMLElement} */ (document.querySelector("[role=alert]"));
let lastError = "";
/** @type {Game} */
let game;
try {
  game = await load();
  notice.hidden = true;
  if (game.callMain()) fail(lastError);
} catch (error) {
  fail(error instanceof Error ? error.message : String(error));
}
