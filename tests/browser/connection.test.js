import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  browse,
  directory,
  eventually,
  hasText,
  hasValue,
  startGame,
  startInspector,
  startInspectorWith,
  stop,
} from "./harness.js";

let server, game;
const ui = await browse(async (ui) => {
  server = await startInspector();
  await ui.open(server);
});
const { page } = ui;

test("the page waits for a game, and finds it", async () => {
  await page.getByText("Waiting for a game").waitFor();
  game = await startGame(120);
  await hasText(ui.total, "120 entities");
  assert.doesNotMatch(page.url(), /token/);
});

test("a game at a breakpoint is reported, and comes back", async () => {
  game.kill("SIGSTOP");
  await hasText(ui.state, "Not responding");
  game.kill("SIGCONT");
  await hasText(ui.state, "Running");
});

test("at a breakpoint, an edit is made later if it was promised, and else refused", async () => {
  await ui.select("Ann Baker");
  const [home, most] = [ui.field("Person.home"), ui.field("Health.most")];
  game.kill("SIGSTOP");
  await ui.type("Person.home", "#2");
  await ui.type("Health.most", "140");
  await hasText(home.locator("+ .problem"), /nothing was changed/);
  await hasText(most.locator("+ .problem"), /It will do what was asked/);
  game.kill("SIGCONT");
  await hasText(ui.state, "Running");
  const { values } = await ui.ask("entity", "#11");
  assert.deepEqual([await ui.ask("label", values.Person.home), values.Health.most], ["#1", 140]);
  await ui.field("Search").fill("");
});

test("one of several games is chosen in the top bar, and each keeps its recording", async () => {
  await ui.button("Record").click();
  await ui.button("Recording").waitFor();
  const { id: first, recording } = (await ui.ask("status")).game;
  const other = await startGame(130);
  const second = await eventually(
    async () => (await ui.ask("status")).games.find(({ id }) => id !== first).id,
  );
  await ui.field("Game").selectOption(second);
  await hasText(ui.total, "130 entities");
  await ui.field("Game").selectOption(first);
  await hasText(ui.total, "120 entities");
  await hasText(ui.button("Recording"), "Recording");
  assert.equal(await ui.field("Recorded frames").getAttribute("min"), String(recording.first));
  await stop(other);
});

test("a selection is whole and the rows are in order, while the value that sorts them moves", async () => {
  await stop(game);
  game = await startGame(3000);
  await hasText(ui.total, "3,000 entities");
  await ui.field("Entity type").selectOption("Bee");
  await page.getByRole("columnheader", { name: "Position.x" }).click();
  await hasText(ui.total, "2,910 matches");
  await page.getByRole("grid").press("Control+a");
  await page.getByText("2,910 selected").waitFor();
  await ui.rows.nth(1).click();
  await page.getByRole("grid").evaluate((grid) => (grid.scrollTop = 2000));
  const clicked = page.evaluate(
    () =>
      new Promise((resolve) =>
        addEventListener(
          "mousedown",
          ({ target }) => resolve(target.closest(".row").firstChild.textContent.trim()),
          { capture: true, once: true },
        ),
      ),
  );
  await eventually(async () => assert.ok(Number(await ui.rows.nth(8).getAttribute("aria-rowindex")) > 50));
  await hasText(ui.rows.nth(8), /^#\d/);
  await ui.rows.nth(8).click({ modifiers: ["Shift"] });
  await hasText(ui.panel.getByRole("heading", { level: 2 }), new RegExp(`^${await clicked}\\b`));
  const request = { all: ["Bee"], sort: "Position.x", columns: ["Position.x"], first: 1000, count: 200 };
  const values = (await ui.ask("table", request)).rows.map(({ cells }) => cells[0]);
  assert.deepEqual(
    values,
    values.toSorted((a, b) => a - b),
  );
  await page.getByRole("columnheader", { name: "Position.x" }).dblclick();
  await ui.field("Entity type").selectOption("");
});

test("after a restart the page keeps the search and drops the selection", async () => {
  await ui.select("Ann Baker");
  await page.keyboard.press("Delete");
  await page.getByRole("dialog").waitFor();
  await stop(game);
  await page.getByText("The game has gone").waitFor();
  game = await startGame(1_000_000);
  await ui.panel.getByText("No entity selected").waitFor();
  assert.equal(await page.getByRole("dialog").count(), 0);
  await hasValue(ui.field("Search"), "Ann Baker");
  await hasText(ui.total, "1 match");
});

test("every one of a million rows can be reached, with few elements", async () => {
  await ui.pause();
  await ui.field("Search").fill("");
  await hasText(ui.total, "1,000,000 entities");
  const grid = page.getByRole("grid");
  const topRow = async () => Number(await ui.rows.first().getAttribute("aria-rowindex"));
  const showsRow = async (row) => {
    const first = Number(await row.getAttribute("aria-rowindex")) - 1;
    const { rows } = await ui.ask("table", { columns: [], first, count: 1 });
    await hasText(row.locator("> :first-child"), `${await ui.ask("label", rows[0].handle)}  `);
  };

  await grid.press("End");
  const last = grid.locator("[aria-rowindex='1000000'][aria-selected=true]");
  await showsRow(last);
  const [view, row] = [await grid.boundingBox(), await last.boundingBox()];
  assert.ok(row.y + row.height <= view.y + view.height + 1);

  await grid.evaluate((element) => (element.scrollTop = element.scrollHeight / 2));
  await eventually(async () => assert.ok(Math.abs((await topRow()) - 500_000) < 100));
  await showsRow(ui.rows.first());

  const before = await topRow();
  await grid.hover();
  await page.mouse.wheel(0, 3 * row.height);
  await eventually(async () => assert.equal(await topRow(), before + 3));
  assert.ok((await ui.rows.count()) < 30);

  await page.getByRole("columnheader", { name: "Entity" }).click();
  await page.getByRole("columnheader", { name: "Entity" }).click();
  await hasText(ui.rows.first(), /^#1000000 /);
  await stop(game);
});

test("a tab without the token is told what to do", async () => {
  await page.evaluate(() => sessionStorage.clear());
  await page.getByText("This tab has no valid token").waitFor();
  await page.goto(server.firstLine);
  await page.getByText("The game has gone").waitFor();
});

test("the page says when the command has stopped", async () => {
  await stop(server);
  await page.getByText("The inspector has stopped").waitFor();
});

test("the address that the command opens works once, and then through a page reload", async () => {
  const [browser, opened] = [join(directory, "browser"), join(directory, "opened")];
  writeFileSync(browser, `#!/bin/sh\necho "$1" > ${opened}\n`, { mode: 0o700 });
  await startInspectorWith(browser);
  const address = await eventually(() => /^http:.*#ticket=.*(?=\n)/.exec(readFileSync(opened, "utf8"))[0]);
  await page.goto(address);
  await page.getByText("Waiting for a game").waitFor();
  await page.reload();
  await page.getByText("Waiting for a game").waitFor();
  const tab = await ui.newTab({ firstLine: address });
  await tab.page.getByText("This tab has no valid token").waitFor();
});
