import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { browse, eventually, hasText, hasValue, startGame, startInspector } from "./harness.js";

const ui = await browse(async (ui) => {
  await startGame(100);
  await ui.open(await startInspector());
});
const { page } = ui;
const title = ui.panel.getByRole("heading", { level: 2 });

/** Waits until the game itself holds the value. */
const holds = (label, read, expected) =>
  eventually(async () => assert.deepEqual(read(await ui.ask("entity", label)), expected));

test("a refresh leaves typing alone, and Escape brings the live value back", async () => {
  await ui.show("Singletons");
  const hour = ui.field("Calendar.hour");
  // The day is set from outside, and shows that a refresh has passed over both fields.
  async function refresh(day) {
    await ui.ask("edit", { op: "set", entity: null, path: "Calendar.day", value: day });
    await hasValue(ui.field("Calendar.day"), String(day));
  }
  await hour.fill("12.");
  await hour.press("ArrowLeft");
  await refresh(10);
  await page.keyboard.type("3");
  assert.equal(await hour.inputValue(), "123.");
  await page.keyboard.press("Escape");
  assert.ok(Number(await hour.inputValue()) < 24);

  await hour.fill("7");
  await hour.press("Enter");
  await eventually(async () => assert.notEqual(await hour.inputValue(), "7"));
  await page.keyboard.press("Control+a");
  await refresh(20);
  await page.keyboard.type("5");
  assert.equal(await hour.inputValue(), "5");
  await page.keyboard.press("Escape");
  await ui.pause();
});

test("each kind of field has its editor, and the schema's docs", async () => {
  const house = await ui.select("House 7");
  const ann = await ui.select("Ann Baker");
  await hasText(ui.field("Position"), /Where it is, in metres from the well.*To the east/);
  const before = (await ui.ask("entity", ann)).values.Person;
  await ui.type("Person.motto", "Żółw ");
  await ui.type("Person.initial", "7");
  await ui.field("Person.temper").selectOption("grumpy");
  await ui.button("strong").click();
  await ui.button("lucky").click();
  await ui.type("Person.skills[2]", "0xFF");
  await ui.field("Person.coat.g").press("Shift+ArrowUp");
  await ui.field("Person.married").check();
  await ui.type("Person.home", house);
  await ui.field("Person.age").fill("99");
  await page.keyboard.press("Tab");
  await holds(ann, ({ values }) => values.Person, {
    ...before,
    motto: "Żółw ",
    initial: 55,
    temper: "grumpy",
    traits: ["strong", "lucky"],
    skills: [50, 0, 255],
    coat: { r: 120, g: 90, b: 40 },
    married: true,
    home: (await ui.ask("entity", house)).handle,
    age: 99,
  });
  await hasText(ui.panel.getByTitle("Follow Person.home"), "House 7");
  await ui.type("Person.home", "none");
  await holds(ann, ({ values }) => values.Person.home, null);
});

test("a refresh that an edit overtakes does not undo it", async () => {
  const ann = await ui.select("Ann Baker");
  await ui.ask("edit", { op: "set", entity: ann, path: "Person.traits", value: [] });
  await page.locator("button[aria-pressed=false]", { hasText: "strong" }).waitFor();
  let release;
  const held = new Promise((resolve) => {
    const hold = async (route) => {
      const response = await route.fetch();
      await new Promise((go) => resolve((release = go)));
      await route.fulfill({ response });
    };
    page.route("**/api/entity", hold, { times: 1 });
  });
  await held;
  await Promise.all([page.waitForResponse("**/api/edit"), ui.button("strong").click()]);
  await holds(ann, ({ values }) => values.Person.traits, ["strong"]);
  // The page asks again only when it is done with the old answer.
  const next = new Promise((resolve) => page.route("**/api/entity", resolve, { times: 1 }));
  release();
  const waiting = await next;
  await ui.button("lucky").click();
  await waiting.continue();
  await holds(ann, ({ values }) => values.Person.traits, ["strong", "lucky"]);
});

test("64-bit values, NaN and infinity go and come back exactly", async () => {
  const label = await ui.select("Bob Cooper");
  await ui.field("Person.seed").press("ArrowUp");
  await holds(label, ({ values }) => values.Person.seed, "18446744073709551615");
  const texts = {
    "Person.debt": "-9223372036854775807",
    "Person.luck": "nan",
    "Position.x": "-inf",
    "Position.y": "-0",
  };
  for (const [path, text] of Object.entries(texts)) await ui.type(path, text);
  await holds(label, ({ values }) => values.Position.y, "-0");
  await ui.select("House 2");
  await ui.select("Bob Cooper");
  for (const [path, text] of Object.entries(texts)) await hasValue(ui.field(path), text);
  await hasText(ui.rows, /-inf-0/);
});

test("a bad value gets a message, keeps the typing and changes nothing", async () => {
  const label = await ui.select("Cleo Mason");
  const before = await ui.ask("entity", label);
  const bad = {
    "Person.mood": "128",
    "Position.x": "east",
    "Person.motto": "x".repeat(24),
    "Person.initial": "é",
    "Person.home": "#99999",
  };
  for (const [path, text] of Object.entries(bad)) {
    await ui.type(path, text);
    await hasText(ui.field(path).locator("+ .problem"), /\w/);
    assert.equal(await ui.field(path).inputValue(), text);
  }
  assert.deepEqual(await ui.ask("entity", label), before);
});

test("the game's text stays text", async () => {
  const markup = `<img src=x onerror="document.title='bad'"><b>Dan</b>`;
  await ui.select("Dan Miller");
  await ui.type("Name", markup);
  await ui.select("<b>Dan</b>");
  assert.ok((await title.textContent()).endsWith(markup));
  assert.equal(await page.locator(".workspace :is(img, b)").count(), 0);
});

test("a list's items are added, edited and removed", async () => {
  const label = await ui.select("Eve Weaver");
  const [, second, third] = (await ui.ask("entity", label)).values.Route.items;
  await ui.field("Route").getByRole("button", { name: "Add item" }).click();
  await ui.type("Route[3].y", "2.5");
  await ui.button("Remove Route[0]").click();
  await holds(label, ({ values }) => values.Route.items, [second, third, { x: 0, y: 2.5 }]);
});

test("singletons are edited, far into a long list too", async () => {
  await ui.ask("edit", { op: "splice", entity: null, name: "Prices", index: 3, removed: 0, added: 997 });
  await ui.show("Singletons");
  await ui.type("Calendar.day", "41");
  await ui.type("First index", "700");
  await ui.type("Prices[705]", "9");
  await eventually(async () => {
    assert.equal((await ui.ask("singletons")).Calendar.day, 41);
    assert.deepEqual(
      (await ui.ask("items", { entity: null, name: "Prices", first: 704, count: 3 })).items,
      [0, 9, 0],
    );
  });
});

test("components, tags, states and links come and go", async () => {
  const house = await ui.select("House 3");
  const label = await ui.select("Finn Baker");
  for (const name of ["Tool", "Selected"]) {
    await ui.button("Add component").click();
    await ui.pick(name);
    await ui.button(`Remove ${name}`).waitFor();
  }
  await ui.button("Remove Velocity").click();
  await ui.field("Activity").selectOption("Resting");
  const asked = ["Velocity", "Tool", "Selected", "Working", "Resting"];
  await holds(label, ({ has }) => asked.filter((name) => has.includes(name)), [
    "Tool",
    "Selected",
    "Resting",
  ]);

  await ui.button("Link").click();
  await ui.field("Relation").selectOption("Likes");
  await ui.type("Target", house);
  await ui.type(`Likes.amount to ${house}`, "-4");
  await holds(label, ({ targets }) => targets.Likes.links.at(-1).data, { amount: -4 });
  await ui.field("Likes →").getByLabel(`Unlink ${house}`, { exact: true }).click();
  await holds(label, ({ targets }) => targets.Likes.count, 2);
});

test("entities are created, cloned with their tree, and destroyed", async () => {
  await ui.select("Gus Cooper");
  const count = page.getByRole("banner").getByText(/entities/);
  await page.keyboard.press("d");
  await hasText(count, "102 entities");
  await page.keyboard.press("Delete");
  await hasText(page.getByRole("dialog"), /and 1 other\?.*2 entities in all/);
  await ui.button("Destroy").click();
  await hasText(count, "100 entities");
  await page.keyboard.press("n");
  await ui.pick("Bee");
  await hasText(count, "101 entities");
  await hasText(ui.panel.locator("header .badge"), "Bee");
});

test("a refused value is reported though a click on another row takes its field away", async () => {
  await ui.select("Ann Baker");
  await ui.field("Search").fill("Baker");
  await hasText(ui.total, /matches/);
  await ui.field("Health.most").fill("plenty");
  await ui.rows.nth(1).click();
  await page.getByText(/Health.most was not set to "plenty"/).waitFor();
});

test("a refused choice goes back to the game's value", async () => {
  await ui.select("Ann Baker");
  const before = await ui.field("Person.temper").inputValue();
  await page.route("**/api/{edit,entity}", (route) =>
    route.fulfill({ status: 409, json: { code: "refused", message: "Not now." } }),
  );
  await ui.field("Person.temper").selectOption(before === "calm" ? "grumpy" : "calm");
  await hasValue(ui.field("Person.temper"), before);
  await page.unrouteAll();
});

test("a prefab is spawned with its children", async () => {
  await ui.button("New entity").click();
  await ui.pick("Pedlar");
  await hasValue(ui.field("Person.motto"), "Buy my beans");
  await ui.field("← PartOf").getByRole("button", { name: "Cart" }).click();
  await hasText(ui.field("Tool"), /Texture \(opaque\)|\* \(opaque\)/);
});

test("an entity that dies during the typing says so", async () => {
  const label = await ui.select("Hana Mason");
  await ui.field("Health.most").fill("5");
  await ui.ask("edit", { op: "destroy", entity: (await ui.ask("entity", label)).handle });
  await ui.panel.getByText(`${label} is not alive in this frame.`).waitFor();
  await page.keyboard.press("Enter");
  await hasText(ui.field("Health.most").locator("+ .problem"), /not alive|dead/);
});

test("an export leaves out what has died since it was selected", async () => {
  await ui.field("Search").fill("House");
  await hasText(ui.total, "10 matches");
  await ui.rows.nth(8).click();
  await ui.rows.nth(9).click({ modifiers: ["Control"] });
  await ui.ask("edit", { op: "destroy", entity: "#10" });
  assert.deepEqual(readFileSync(await ui.export(), "utf8").match(/House \d+/g), ["House 9"]);
  await page.getByText("Left out 1 entity that had died.").waitFor();
});

test("long lists come first under Memory, and links count", async () => {
  const { handles } = await ui.ask("handles", { all: ["Route"], first: 0, count: 99 });
  for (const entity of handles)
    await ui.ask("edit", { op: "splice", entity, name: "Route", index: 0, removed: 0, added: 20_000 });
  await ui.show("Memory");
  await hasText(ui.screen.getByRole("row").nth(1), /^Route.* MiB.* MiB/);
  await hasText(
    ui.screen
      .getByRole("row", { name: /^Likes/ })
      .getByRole("cell")
      .nth(3),
    /KiB/,
  );
  await ui.show("Entities");
});

test("a whole selection is destroyed, though some of it dies with the rest", async () => {
  await ui.field("Search").fill("");
  await ui.button("Filter").click();
  await ui.pick("Name");
  await hasText(ui.total, /^\d\d matches/);
  await page.getByRole("grid").press("Control+a");
  await page.getByText(/\d\d selected/).waitFor();
  await page.keyboard.press("Delete");
  await ui.button("Destroy").click();
  await page.getByText(/Destroyed \d\d entities/).waitFor();
  await hasText(ui.total, "0 matches");
});
