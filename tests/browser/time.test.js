import assert from "node:assert/strict";
import { test } from "node:test";
import { browse, eventually, hasText, hasValue, startGame, startInspector } from "./harness.js";

let server;
const ui = await browse(async (ui) => {
  await startGame(200);
  await ui.open((server = await startInspector()));
});
const { page } = ui;

test("the schedule has live figures, and pauses a system", async () => {
  await ui.show("Schedule");
  const move = ui.screen.getByRole("row").filter({ has: ui.field("Run Move") });
  await hasText(move.getByRole("cell").nth(2), /[1-9].* [µm]s/);
  await ui.field("Run Clock").uncheck();
  await ui.screen.getByText("6 of 7").waitFor();
  await ui.pause();
  const before = await ui.ask("singletons");
  await ui.stepBy(2);
  assert.deepEqual((await ui.ask("singletons")).Calendar, before.Calendar);
  await ui.field("Run Clock").check();
  await ui.screen.getByText("7 of 7").waitFor();
});

test("a step runs one update", async () => {
  await ui.select("Ann Baker");
  // However long the game has run, she now walks for the rest of these tests.
  await ui.type("Health.points", "99");
  await ui.type("Position.x", "200");
  await ui.field("Activity").selectOption("Working");
  await eventually(async () => assert.equal((await ui.ask("entity", "#11")).states.Activity, "Working"));
  await page.keyboard.press("Escape");
  const [frame, steps] = [await ui.frame(), Number(await ui.field("Person.steps").inputValue())];
  await page.keyboard.press(".");
  await hasValue(ui.field("Person.steps"), String(steps + 1));
  await eventually(async () => assert.equal(await ui.frame(), frame + 1));
});

test("history names the system that changed each field, and plots it", async () => {
  await ui.show("History");
  await ui.button("Start recording").click();
  await ui.button("Recording").waitFor();
  await ui.stepBy(10);
  await ui.type("Health.most", "150");
  await ui.stepBy(5);
  await eventually(async () => {
    assert.deepEqual(await ui.authors("Position.x"), ["Move"]);
    assert.deepEqual(await ui.authors("Person.steps"), ["Walk"]);
    assert.deepEqual(await ui.authors("Health.points"), ["Tire"]);
    assert.deepEqual(await ui.authors("Health.most"), ["inspector"]);
  });
  await ui.button("History of Health.most").click();
  await hasText(page.locator(".readout"), /^150 in frame/);
  await page.getByRole("img", { name: "Plot over time" }).hover({ position: { x: 60, y: 50 } });
  await hasText(page.locator(".readout"), /^100 in frame/);
  await ui.field("Add a line").selectOption({ label: "length of Position" });
  await hasText(page.locator(".readout"), /^100, [12]\d\d[.\d]* in frame [\d,]+, at \d+\.\d\d s$/);
  await ui.button("Remove length of Position").click();
  await page.getByLabel("Only the plotted field").check();
  await eventually(async () => assert.deepEqual(await ui.authors("Position.x"), []));
});

test("scrubbing shows the past, and the game resumes from there", async () => {
  const slider = ui.field("Recorded frames");
  const [first, last] = [Number(await slider.getAttribute("min")), await ui.frame()];
  const { handle } = await ui.ask("entity", await ui.select("Ann Baker"));
  const { frames, texts } = await ui.ask("plot", { entity: handle, path: "Position.x" });
  await slider.fill(String(first + 3));
  await hasValue(ui.field("Position.x"), texts[frames.indexOf(first + 3)]);
  await hasValue(ui.field("Health.most"), "100");
  await page.keyboard.press("[");
  await hasText(ui.state, `${last - first - 2} frames back`);
  await ui.button("Step").click();
  await hasText(ui.state, `${last - first - 3} frames back`);
  await ui.type("Health.most", "77");
  await ui.button("Previous recorded frame ([)").click();
  await page.getByRole("dialog", { name: /Drop your edits/ }).waitFor();
  await ui.button("Cancel").click();
  await ui.button("Resume here").click();
  await ui.button("Drop and resume").click();
  await eventually(async () => assert.ok((await ui.frame()) > last + 20));
  await hasText(ui.state, "Running");
  assert.equal(await ui.field("Health.most").inputValue(), "77");
});

test("singletons have a history too", async () => {
  await ui.show("Singletons");
  await ui.button("History of Calendar.hour").click();
  await hasText(ui.screen.getByRole("row").nth(1), /Calendar\.hour.*\dClock$/);
});

test("the past can be read where the game cannot go back", async () => {
  await ui.select("House 2");
  await ui.pause();
  await ui.button("Add component").click();
  await ui.pick("Lantern");
  await ui.button("Remove Lantern").waitFor();
  await ui.button("Previous recorded frame ([)").click();
  const banner = page.locator("body > .notice");
  await hasText(banner, /can be read.*Lantern/);
  await ui.button("Remove Lantern").waitFor({ state: "detached" });
  assert.equal(await ui.button("Resume here").count(), 0);
  await ui.button("Next recorded frame (])").click();
  await ui.button("Remove Lantern").click();
  await hasText(banner, "");
});

test("frames that were never recorded have no line, and Next passes them", async () => {
  await ui.button("Discard the recording").click();
  await ui.button("Discard").click();
  await page.getByText("Record to go back in time.").waitFor();
  await ui.select("Ann Baker");
  await ui.show("History");
  await ui.button("Record").click();
  await ui.button("Recording").waitFor();
  await ui.stepBy(5);
  const stop = await ui.frame();
  await ui.button("Recording").click();
  await ui.button("Record").waitFor();
  await ui.stepBy(30);
  await ui.button("Record").click();
  await ui.button("Recording").waitFor();
  await ui.stepBy(5);
  await hasText(page.locator(".readout"), new RegExp(`in frame ${(stop + 35).toLocaleString("en")},`));
  const hasLineAt = (share) =>
    page.getByRole("img", { name: "Plot over time" }).evaluate((canvas, share) => {
      const { data } = canvas.getContext("2d").getImageData(canvas.width * share, 0, 1, canvas.height);
      return data.some((red, i) => i % 4 === 0 && data[i + 3] > 99 && data[i + 2] - red > 80);
    }, share);
  await eventually(async () =>
    assert.deepEqual([await hasLineAt(0.13), await hasLineAt(0.5)], [true, false]),
  );
  await ui.field("Recorded frames").fill(String(stop));
  await hasText(ui.state, "35 frames back");
  await ui.button("Next recorded frame (])").click();
  await hasText(ui.state, "5 frames back");
});

test("looking back keeps an edit made in the present, and a paused system", async () => {
  await ui.button("Next recorded frame (])").click({ clickCount: 5 });
  await hasText(ui.state, "Paused");
  await ui.type("Health.most", "123");
  await ui.show("Schedule");
  await ui.field("Run Clock").uncheck();
  await ui.screen.getByText("6 of 7").waitFor();
  await ui.show("History");
  await ui.button("Previous recorded frame ([)").click();
  await hasValue(ui.field("Health.most"), "77");
  await ui.button("Next recorded frame (])").click();
  await hasValue(ui.field("Health.most"), "123");
  const { phases } = await ui.ask("schedule");
  assert.equal(phases[0].systems.find(({ name }) => name === "Clock").enabled, false);
});

test("History says what it leaves out", async () => {
  await ui.select("House 3");
  await ui.button("Add component").click();
  await ui.pick("Selected");
  await ui.show("History");
  await hasText(ui.total, "No change up to this frame. What is local is not recorded: Selected");
  await ui.select("Ann Baker");
  await ui.show("History");
  assert.equal(await ui.button("History of Health.most").count(), 1);
  assert.equal(await ui.button("History of Likes.amount").count(), 0);
});

test("two tabs keep a history each, and a map each", async () => {
  await page.getByLabel("Only the plotted field").uncheck();
  const tab = await ui.newTab(server);
  const label = await tab.select("Bob Cooper");
  await tab.show("History");
  await tab.type("Health.most", "201");
  await ui.type("Health.most", "202");
  await ui.stepBy(1);
  const oldest = (each) => each.screen.getByRole("row").filter({ hasText: "Health.most" }).last();
  await hasText(oldest(tab), /100201inspector$/);
  await hasText(oldest(ui), /77123inspector$/);
  await hasText(tab.screen.getByRole("heading"), `${label} Bob Cooper`);
  await hasText(ui.screen.getByRole("heading"), /Ann Baker/);

  await ui.button("Resume").click();
  for (const [each, type, total] of [
    [ui, "Bee", "110 entities"],
    [tab, "House", "10 entities"],
  ]) {
    await each.show("Map");
    await each.field("Search").fill(type);
    await hasText(each.total, total);
  }
  await tab.page.close();
});
