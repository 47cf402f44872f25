/**
 * Starts the example game, `weft inspect` and Chromium. `scripts/test browser` sets WEFT_GAME, the built game, and
 * WEFT_PYTHON. WEFT_CHROMIUM names another browser, and WEFT_PATIENCE_MS is how long a check is tried.
 */

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const root = resolve(import.meta.dirname, "../..");
export const directory = mkdtempSync(join(tmpdir(), "weft-browser-"));

const PATIENCE_MS = Number(process.env.WEFT_PATIENCE_MS ?? 30_000);
const python = process.env.WEFT_PYTHON ?? "python3";
const game = process.env.WEFT_GAME ?? assert.fail("WEFT_GAME must name the built examples/inspector");
const env = {
  ...process.env,
  PYTHONPATH: join(root, "codegen"),
  WEFT_INSPECTOR_DIR: join(directory, "games"),
};
const children = new Set();

function run(program, args, variables = {}) {
  const child = spawn(program, args, { env: { ...env, ...variables }, stdio: ["ignore", "pipe", "inherit"] });
  children.add(child);
  return child.on("exit", () => children.delete(child));
}

/** Resolves when the program has printed its first line. */
async function printing(child) {
  const { value } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  assert.ok(value, `${child.spawnfile} printed nothing`);
  return Object.assign(child, { firstLine: value });
}

const start = (program, ...args) => printing(run(program, args));

export async function stop(child) {
  if (!children.has(child)) return;
  child.kill("SIGKILL");
  await once(child, "exit");
}

export const startGame = (entities) => start(game, String(entities));
export const startServer = () =>
  start(process.env.WEFT_SERVER ?? assert.fail("WEFT_SERVER must name the built inspector_host"));
export function startViewer() {
  const viewer = process.env.WEFT_VIEWER ?? assert.fail("WEFT_VIEWER must name the built inspector_viewer");
  return run(viewer, [
    join(dirname(viewer), "items.scene"),
    join(root, "tests/runtime/replays/format1.replay"),
  ]);
}
/** On a display of its own, which ends with it. */
export async function startArcade() {
  const display = await start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-terminate");
  const arcade = process.env.WEFT_ARCADE ?? assert.fail("WEFT_ARCADE must name the built examples/arcade");
  const variables = { DISPLAY: `:${display.firstLine}`, SDL_VIDEODRIVER: "x11", SDL_AUDIODRIVER: "dummy" };
  const child = run(arcade, ["--inspect"], {
    ...variables,
    SDL_RENDER_DRIVER: "software",
    XDG_DATA_HOME: directory,
  });
  children.delete(display);
  return child.on("exit", () => display.kill());
}

/** `browser` is the program that the command opens the page with. */
export const startInspectorWith = (browser) =>
  printing(run(python, ["-m", "weft", "inspect"], { BROWSER: browser }));
export const startInspector = (...files) => start(python, "-m", "weft", "inspect", "--no-browser", ...files);
export const weft = (...args) => execFileSync(python, ["-m", "weft", ...args], { env, encoding: "utf8" });

export function writeSave(name, entities, frames) {
  const path = join(directory, name);
  execFileSync(game, [String(entities), String(frames), path], { env });
  return path;
}

/** Tries an assertion until it holds. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(30)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

function compare(actual, expected) {
  if (expected instanceof RegExp) assert.match(actual, expected);
  else assert.deepEqual(actual, expected);
}

export const hasText = (locator, expected) =>
  eventually(async () => compare(await locator.textContent(), expected));
export const hasValue = (locator, expected) =>
  eventually(async () => compare(await locator.inputValue(), expected));

/** The page, with a name for each thing that several tests do. */
class Inspector {
  async open(server) {
    await this.page.goto("about:blank");
    await this.page.goto(server.firstLine);
  }

  /** Asks the server itself, to check what the page did or shows. */
  ask(name, ...args) {
    return this.page.evaluate(async ([name, args]) => (await import("/api.js"))[name](...args), [name, args]);
  }

  get screen() {
    return this.page.locator("main > :is(.screen, .stack):visible");
  }

  get panel() {
    return this.page.getByRole("complementary");
  }

  get rows() {
    return this.screen.locator(".rows .row");
  }

  get total() {
    return this.screen.locator(".statusbar [role=status]");
  }

  get state() {
    return this.page.getByLabel("State", { exact: true });
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true }).filter({ visible: true });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async show(name) {
    await this.page.getByRole("link", { name }).click();
    await this.page.locator("nav [aria-current]", { hasText: name }).waitFor();
  }

  async type(label, text) {
    const input = this.field(label).and(this.page.locator("input, textarea"));
    await input.fill(text);
    await input.press("Enter");
  }

  /** Chooses from the open list by typing. */
  async pick(name) {
    await this.page.getByRole("dialog").getByRole("textbox").fill(name);
    await this.page.keyboard.press("Enter");
  }

  /** Selects the one entity of that name, and gives its label. */
  async select(name) {
    await this.show("Entities");
    await this.field("Search").fill(name);
    await eventually(async () =>
      compare(
        (await this.rows.allTextContents()).map((row) => row.includes(name)),
        [true],
      ),
    );
    await this.rows.locator("[role=gridcell]").first().click();
    const title = this.panel.getByRole("heading", { level: 2 });
    await hasText(title, new RegExp(name));
    return (await title.textContent()).split(" ")[0];
  }

  async pause() {
    await this.button("Pause").click();
    await hasText(this.state, "Paused");
  }

  /** Exports the selection as the dialog offers, and gives the file's path. */
  async export() {
    await this.button("Export").click();
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.page.keyboard.press("Enter"),
    ]);
    const scene = join(directory, download.suggestedFilename());
    await download.saveAs(scene);
    return scene;
  }

  async stepBy(frames) {
    const goal = (await this.frame()) + frames;
    await this.ask("step", frames);
    await eventually(async () => assert.equal(await this.frame(), goal));
  }

  /** Those that History names for changes to that path. */
  async authors(path) {
    const cells = this.screen.getByRole("row").filter({ hasText: path }).locator("td:last-child");
    return [...new Set(await cells.allTextContents())];
  }

  /** Another tab of the same browser. */
  async newTab(server) {
    const tab = Object.assign(new Inspector(), { page: await this.page.context().newPage() });
    await tab.open(server);
    return tab;
  }

  async frame() {
    return Number((await this.field("Frame").textContent()).replace(/\D/g, ""));
  }
}

export async function launch() {
  const browser = await chromium.launch({
    executablePath:
      process.env.WEFT_CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
    ignoreDefaultArgs: ["--hide-scrollbars"],
  });
  const ui = new Inspector();
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  context.setDefaultTimeout(PATIENCE_MS);
  ui.page = await context.newPage();
  ui.close = async () => {
    await browser.close();
    await Promise.all([...children].map(stop));
    rmSync(directory, { recursive: true });
  };
  return ui;
}

/** One page for a file of tests. A test fails if the page throws, breaks its content policy or asks another host. */
export async function browse(prepare) {
  const ui = await launch();
  const faults = [];
  ui.page.on("pageerror", (error) => faults.push(error.stack));
  ui.page.on(
    "console",
    (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
  );
  ui.page.on(
    "request",
    (request) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) || faults.push(request.url()),
  );
  before(() => prepare(ui));
  afterEach(() => assert.deepEqual(faults.splice(0), []));
  after(ui.close);
  return ui;
}
