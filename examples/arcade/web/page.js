/** Gives the game its display and its files, and starts it. */

import { CanvasDisplay } from "./canvas.js";
import { Keyboard } from "./keyboard.js";

/**
 * Emscripten's files, which are lost with the page.
 * @typedef {{readFile(path: string): Uint8Array, writeFile(path: string, bytes: Uint8Array): void}} Files
 */

/** From arcade.js, which Emscripten writes. @type {(module: object) => Promise<{FS: Files, callMain(): void}>} */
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

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const game = await createArcade({
  canvasDisplay: new CanvasDisplay(canvas),
  keyboard: new Keyboard(),
  keepSave,
});

const scene = await fetch(SCENE);
game.FS.writeFile(SCENE, new Uint8Array(await scene.arrayBuffer()));
const save = localStorage.getItem(SAVE);
if (save)
  game.FS.writeFile(
    SAVE,
    Uint8Array.from(save, (character) => character.charCodeAt(0)),
  );
game.callMain();
