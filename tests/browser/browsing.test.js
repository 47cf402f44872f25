import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, test } from "node:test";
import {
  browse,
  directory,
  eventually,
  hasText,
  hasValue,
  root,
  startGame,
  startInspector,
  weft,
} from "./harness.js";

let server;
const ui = await browse(async (ui) => {
  await startGame(300);
  await ui.open((server = await startInspector()));
  await ui.pause();
});
const { page } = ui;
const title = ui.panel.getByRole("heading", { level: 2 });

beforeEach(async () => {
  await ui.open(server);
  await ui.show("Entities");
  await hasText(ui.total, "300 entities");
});

async function column(name) {
  const index = (await ui.screen.getByRole("columnheader").allTextContents()).indexOf(name);
  return ui.rows.locator(`> :nth-child(${index + 1})`).allTextContents();
}

test("the table narrows by type, family, component and text", async () => {
  await ui.field("Entity type").selectOption("House");
  await hasText(ui.total, "10 matches");
  await ui.field("Entity type").selectOption("");
  await ui.field("Family").selectOption("Movers");
  await hasText(ui.total, "250 matches");
  await ui.button("Filter").click();
  await ui.pick("Health");
  await hasText(ui.total, "40 matches");
  await ui.field("Test of Health").selectOption("lacks");
  await hasText(ui.total, "210 matches");
  await ui.field("Search").fill("weaver");
  await page.getByText("No entity matches").waitFor();
  await ui.button("Clear the search").click();
  await hasText(ui.total, "300 entities");
  await ui.field("Search").fill("weaver");
  await hasText(ui.total, "8 matches");
});

test("a typed comparison becomes a filter, and its column sorts", async () => {
  await ui.type("Search", "Person.skills[0] >= 215");
  await hasText(ui.total, "3 matches");
  await page.getByRole("columnheader", { name: "Person.skills[0]" }).click();
  await page.getByRole("columnheader", { name: "Person.skills[0]" }).click();
  await eventually(async () => assert.deepEqual(await column("Person.skills[0]"), ["245", "230", "215"]));
});

test("what people type in the search box finds its matches, or says what is wrong", async () => {
  const notice = page.locator("main > .notice");
  const { Resting, Working } = await ui.ask("counts");
  for (const [text, total] of [
    ["Activity = Working", Working],
    ["Activity == Resting", Resting],
    ["Person.skills.farming >= 215", 3],
    ['Name = "Ann Baker"', 1],
    ["Likes.amount > 3", 8],
    ["Bee", 210],
  ]) {
    await ui.field("Search").fill(text);
    await hasText(ui.total, new RegExp(`^${total} match`));
  }
  for (const [text, message] of [
    ["Health.pionts < 5", /Did you mean points\?/],
    ["Health.pionts", /Did you mean points\?/],
    ["Helth.points < 5", /Did you mean Health\?/],
  ]) {
    await ui.field("Search").fill(text);
    await hasText(notice, message);
    assert.equal(await ui.rows.count(), 0);
  }
  const offered = () => page.locator("#completions option").allTextContents();
  await ui.field("Search").fill("farm");
  assert.deepEqual(await offered(), ["Person.skills.farming"]);
  await ui.field("Search").fill("Likes.");
  assert.deepEqual(await offered(), ["Likes.amount"]);
  await ui.field("Search").fill("Activity =");
  assert.deepEqual(await offered(), ["Activity = Working", "Activity = Resting"]);
});

test("a page reload keeps the search, the columns and the selection", async () => {
  await ui.select("Ann Baker");
  await ui.button("Columns").click();
  await ui.field("Person.home").and(page.getByRole("checkbox")).check();
  await ui.button("Done").click();
  await page.reload();
  await hasValue(ui.field("Search"), "Ann Baker");
  await hasText(title, /Ann Baker/);
  await eventually(async () => assert.deepEqual(await column("Person.home"), ["#1 House 1"]));
});

test("each type has a colour on the map, and a sample has the rare ones", async () => {
  await ui.show("Map");
  const keys = ui.screen.locator(".legend .key");
  await eventually(async () => assert.deepEqual(await keys.allTextContents(), ["House", "Villager", "Bee"]));
  const colours = await keys.evaluateAll((all) => all.map(({ style }) => style.getPropertyValue("--key")));
  assert.equal(new Set(colours).size, 3);
  const { types } = await ui.ask("map", { x: "Position.x", y: "Position.y", limit: 50 });
  assert.equal(types.filter((type) => type === "House").length, 10);
});

test("slow work shows progress", async () => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/api/table", (route) => released.then(() => route.continue()), { times: 1 });
  await page.getByRole("progressbar").waitFor();
  release();
  await page.getByRole("progressbar").waitFor({ state: "hidden" });
});

test("a filter's bad value gets a message, which goes when it is mended", async () => {
  await ui.button("Filter").click();
  await ui.pick("Person.debt");
  await page.keyboard.type("lots");
  await hasText(page.locator("main > .notice"), /lots/);
  await ui.field("Value of Person.debt").fill("-300");
  await hasText(ui.total, "10 matches");
  await hasText(page.locator("main > .notice"), "");
});

test("a chosen column shows 64 bits exactly", async () => {
  await ui.select("Bob Cooper");
  await ui.button("Columns").click();
  await ui.field("Person.seed").and(page.getByRole("checkbox")).check();
  await ui.button("Done").click();
  await eventually(async () => assert.deepEqual(await column("Person.seed"), ["18446744073709551614"]));
});

test("references and links can be followed, and followed back", async () => {
  await ui.select("Ann Baker");
  await ui.panel.getByTitle("Follow Person.home").click();
  await hasText(title, /House 1$/);
  await hasText(ui.field("← PartOf").locator("summary .badge"), "4 sources");
  await page.keyboard.press("b");
  await hasText(title, /Ann Baker/);
  await ui.field("Likes →").getByRole("button", { name: "Bob Cooper" }).click();
  await hasText(title, /Bob Cooper/);
});

test("a tree opens and closes by the keys", async () => {
  await page.keyboard.press("2");
  await hasText(ui.total, "10 roots");
  for (const [key, rows, name] of [
    ["ArrowDown", 10, "House 1"],
    ["ArrowRight", 14, "House 1"],
    ["ArrowRight", 14, "Ann Baker"],
    ["ArrowRight", 15, "Ann Baker"],
    ["ArrowDown", 15, "Hoe"],
    ["ArrowLeft", 15, "Ann Baker"],
    ["ArrowLeft", 14, "Ann Baker"],
  ]) {
    await page.keyboard.press(key);
    await hasText(title, new RegExp(`${name}$`));
    await eventually(async () => assert.equal(await ui.rows.count(), rows));
  }
});

test("a click on the map picks the entity there, by any two fields", async () => {
  await ui.show("Map");
  await hasText(ui.total, "260 entities");
  await ui.field("x axis").selectOption("Person.age");
  await ui.field("y axis").selectOption("Person.debt");
  await hasText(ui.total, "40 entities");
  // A lone point is in the middle of the axes.
  await ui.field("Search").fill("Cleo Mason");
  await hasText(ui.total, "1 entity");
  const canvas = page.getByRole("img", { name: "Map of entities" });
  const { width, height } = await canvas.boundingBox();
  await canvas.click({ position: { x: (width + 56) / 2, y: (height - 24) / 2 } });
  await hasText(title, /Cleo Mason/);
  await canvas.click({ position: { x: 100, y: 100 } });
  await hasText(title, "No entity selected");
  for (let press = 0; press < 12; press++) await page.keyboard.press("ArrowLeft");
  await hasText(ui.total, "0 entities in view");
  await ui.button("Fit").click();
  await hasText(ui.total, "1 entity");
});

test("a selection is exported as a scene that packs", async () => {
  await ui.field("Entity type").selectOption("House");
  await hasText(ui.total, "10 matches");
  await ui.rows.nth(1).click();
  await ui.rows.nth(3).click({ modifiers: ["Shift"] });
  await page.getByText("3 selected").waitFor();
  await ui.rows.nth(2).click({ modifiers: ["Control"] });
  await page.keyboard.press("x");
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
  const scene = join(directory, download.suggestedFilename());
  await download.saveAs(scene);
  const text = readFileSync(scene, "utf8");
  assert.deepEqual(text.match(/House \d+/g), ["House 2", "House 4"]);
  assert.match(text, /Bob Cooper/);
  weft(
    "pack",
    join(root, "examples/inspector/game.yaml"),
    scene,
    "--out",
    join(directory, "selection.scene"),
  );
});

test("memory is listed by component", async () => {
  await ui.show("Memory");
  const cells = ui.screen.getByRole("row", { name: /^Position/ }).getByRole("cell");
  await eventually(async () =>
    assert.deepEqual((await cells.allTextContents()).slice(0, 4), ["Position", "260", "8 B", "2 KiB"]),
  );
});

test("the theme is kept, and the shortcuts are listed", async () => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.keyboard.press("t");
  await page.reload();
  await hasText(ui.state, "Paused");
  assert.notEqual(await background(), light);
  await page.keyboard.press("?");
  await hasText(page.getByRole("dialog"), /Pause or resume/);
});

/** The texts of the cells that spill into their neighbours. */
const spilling = () =>
  ui.screen
    .locator("td, th")
    .evaluateAll((cells) =>
      cells
        .filter(
          (cell) => cell.scrollWidth > cell.clientWidth && getComputedStyle(cell).textOverflow !== "ellipsis",
        )
        .map((cell) => cell.textContent),
    );

test("no screen overflows, in a whole screen or half of one", async () => {
  await ui.select("Ann Baker");
  await ui.button("Record").click();
  await ui.button("Recording").waitFor();
  await ui.stepBy(3);
  await ui.button("Previous recorded frame ([)").click();
  await ui.button("Resume here").waitFor();
  for (const [width, height] of [
    [640, 900],
    [960, 1000],
    [1280, 720],
  ]) {
    await page.setViewportSize({ width, height });
    assert.ok((await ui.field("Recorded frames").boundingBox()).width > 200);
    for (const name of await page.getByRole("navigation").getByRole("link").allTextContents()) {
      await ui.show(name);
      if (["Schedule", "History", "Memory"].includes(name)) await ui.screen.locator("td").first().waitFor();
      const size = await page.evaluate(() => [
        document.documentElement.scrollWidth,
        document.documentElement.scrollHeight,
      ]);
      assert.deepEqual([name, size, await spilling()], [name, [width, height], []]);
    }
  }
});
