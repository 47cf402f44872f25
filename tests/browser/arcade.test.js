/** The arcade game as `scripts/demo web` builds and serves it. Its quick save tells what the game holds. */

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, test } from "node:test";
import { browse, directory, eventually, root, weft } from "./harness.js";

const server = spawn(join(root, "scripts/demo"), ["web", "0"], { stdio: ["ignore", "pipe", "pipe"] });
after(() => server.kill());

async function address() {
  let output = "";
  server.stderr.on("data", (text) => (output += text));
  for await (const line of createInterface(server.stdout)) {
    const found = /^Serving .*\((http:\S+)\)/.exec(line);
    if (found) return found[1];
    output += `${line}\n`;
  }
  assert.fail(`scripts/demo web serves nothing:\n${output}`);
}

const url = await address();
const complaints = [];
const { page } = await browse(async (ui) => {
  ui.page.on("console", (message) => message.type() === "log" || complaints.push(message.text()));
  await ui.page.setViewportSize({ width: 640, height: 360 });
  await open(ui.page);
});
afterEach(() => assert.deepEqual(complaints.splice(0), []));

/** The first frame gives the canvas its size. */
async function open(page) {
  await page.goto(url);
  await page.waitForFunction(() => document.querySelector("canvas").width === innerWidth);
}

/** Saves with F5, and reads the save. */
async function saved() {
  await page.evaluate(() => localStorage.clear());
  await page.keyboard.press("F5");
  const text = await page.waitForFunction(() => localStorage.getItem("quick.save"));
  const path = join(directory, "quick.save");
  writeFileSync(path, await text.jsonValue(), "latin1");
  const { singletons, entities } = JSON.parse(weft("dump", path));
  const ofType = (type) => entities.filter((entity) => entity.type === type);
  return { run: singletons.Run, ship: ofType("Ship")[0], enemies: ofType("Enemy").length };
}

/** The pixels below the top bar that have the colour of a mote. */
const tealPixels = () =>
  page.evaluate(() => {
    const copy = new OffscreenCanvas(640, 280).getContext("2d");
    copy.drawImage(document.querySelector("canvas"), 0, -40);
    const { data } = copy.getImageData(0, 0, 640, 280);
    return data.filter((red, i) => i % 4 === 0 && red < 70 && data[i + 1] > 110 && data[i + 2] > 100).length;
  });

test("it is served on loopback, plays itself and draws its enemies", async () => {
  assert.match(url, /^http:\/\/127\.0\.0\.1:/);
  await eventually(async () => assert.ok((await tealPixels()) > 200));
  const { run, enemies } = await saved();
  assert.ok(run.step > 0 && enemies > 0);
});

test("P stops the game, and R takes it back", async () => {
  await page.keyboard.press("p");
  const { run } = await saved();
  assert.equal((await saved()).run.step, run.step);

  await page.keyboard.down("r");
  await eventually(async () => assert.ok((await saved()).run.step < run.step));
  await page.keyboard.up("r");
});

test("a save outlasts the page", async () => {
  const before = await saved();
  await open(page);
  await page.keyboard.press("p");
  await page.keyboard.press("F9");
  assert.deepEqual(await saved(), before);
});

test("Enter restarts, and the arrows and letters steer", async () => {
  const before = await saved();
  await page.keyboard.press("Enter");
  await page.keyboard.down("ArrowLeft");
  await page.keyboard.down("s");
  await eventually(async () => {
    const { ship } = await saved();
    const { facing } = ship.components.Pose;
    assert.notEqual(ship.number, before.ship.number);
    assert.ok(facing.x < -0.7 && facing.y > 0.7);
  });
});

test("it plays with no local storage, and says why it cannot start with no scene", async () => {
  await page.addInitScript(() =>
    Object.defineProperty(globalThis, "localStorage", { get: () => JSON.parse("refused") }),
  );
  await open(page);
  await page.route("**/arcade.scene", (route) => route.fulfill({ body: "no scene" }));
  await page.goto(url);
  await page.getByText(/The game cannot start.*arcade\.scene/).waitFor();
  complaints.length = 0;
});
