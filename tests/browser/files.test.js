import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import {
  browse,
  directory,
  eventually,
  hasText,
  hasValue,
  root,
  startInspector,
  weft,
  writeSave,
} from "./harness.js";

let early, late;
const ui = await browse(() => {
  early = writeSave("early.save", 100, 1);
  late = writeSave("late.save", 103, 20);
});

test("a save is browsed with no game, and cannot be edited", async () => {
  await ui.open(await startInspector(early));
  await hasText(ui.total, "100 entities");
  await ui.select("Ann Baker");
  await hasValue(ui.field("Person.seed"), "18446744073709551615");
  assert.equal(await ui.field("Person.seed").isEditable(), false);
  assert.equal(await ui.button("Add component").count(), 0);
  assert.equal(await ui.button("Pause").count(), 0);
  await ui.show("Trees");
  await hasText(ui.total, "10 roots");
  await ui.show("Map");
  await ui.field("Search").fill("");
  await hasText(ui.total, "60 entities");
});

test("two saves are compared field by field", async () => {
  await ui.open(await startInspector(early, late));
  await hasText(ui.screen.locator(".figure", { hasText: "only in late.save" }).locator("strong"), "3");
  await ui.field("Search").fill("Calendar");
  await hasText(ui.total, "1 difference");
  const [, path, , before, after] = await ui.rows.getByRole("gridcell").allTextContents();
  const hourIn = (save) => Math.fround(/"hour": ([\d.]+)/.exec(weft("dump", save))[1]);
  assert.deepEqual(
    [path, Math.fround(before), Math.fround(after)],
    ["Calendar.hour", hourIn(early), hourIn(late)],
  );

  await ui.field("Search").fill("Ann Baker");
  const row = ui.rows.filter({ hasText: /Ann Baker.*Health.points/ });
  await row.click();
  await hasValue(ui.field("Health.points"), await row.locator(".before").textContent());
  const later = await row.locator(".after").textContent();
  await ui.field("File to browse").selectOption({ label: "late.save" });
  await hasValue(ui.field("Health.points"), later);
  await ui.show("Entities");
  await hasText(ui.total, "103 entities");
});

test("an entity that only the other save holds is shown from there", async () => {
  await ui.open(await startInspector(early, late));
  await ui.field("Search").fill("#103");
  await ui.rows
    .filter({ hasText: /#103.*added/ })
    .first()
    .click();
  await hasText(ui.panel.locator("header .badge"), "Bee");
  await hasValue(ui.field("File to browse"), "1");
  await hasValue(ui.field("Search"), "#103");
});

test("a scene shows only the fields that its author wrote", async () => {
  await ui.open(await startInspector(join(dirname(process.env.WEFT_GAME), "prefabs.scene")));
  await ui.rows.filter({ hasText: /Pedlar.*Villager/ }).click();
  await hasValue(ui.field("Person.motto"), "Buy my beans");
  assert.equal(await ui.field("Person.seed").count(), 0);
});

test("a symmetric link in a file has one card, for both directions", async () => {
  const [schema, text, scene] = ["pals.yaml", "pals.scene.yaml", "pals.scene"].map((name) =>
    join(directory, name),
  );
  writeFileSync(schema, "relations: {Pals: {many: true, symmetric: true}}");
  writeFileSync(text, "entities: {ann: {links: {Pals: [bob]}}, bob: {}}");
  weft("pack", schema, text, "--out", scene);
  await ui.open(await startInspector(scene));
  await ui.select("bob");
  await hasText(ui.panel.getByText(/Pals/), "Pals ↔");
  await hasText(ui.panel.locator(".linked .link"), "#1 ann");
});

test("an export from a save has the trees", async () => {
  await ui.open(await startInspector(early));
  await ui.select("Ann Baker");
  assert.match(readFileSync(await ui.export(), "utf8"), /Ann Baker[^]*Hoe/);
});

function pack(name, entities) {
  const [source, packed] = [join(directory, `${name}.scene.yaml`), join(directory, `${name}.scene`)];
  writeFileSync(source, JSON.stringify({ entities }));
  weft("pack", join(root, "examples/inspector/game.yaml"), source, "--out", packed);
  return packed;
}

test("two scenes are compared by name, and a page reload keeps the entity", async () => {
  const walker = { type: "Villager", components: { Name: "", Route: [] } };
  const before = pack("before", { walker, hut: { type: "House" } });
  const after = pack("after", {
    bee: { type: "Bee", components: { Name: "Buzz", Route: [[1, 2]] } },
    hut: { type: "House" },
    walker: { ...walker, without: ["Basket"] },
  });
  await ui.open(await startInspector(before, after));
  await ui.field("Search").fill("Basket");
  await hasText(ui.total, "1 difference");
  await ui.rows.filter({ hasText: /walker\(without\)addedBasket/ }).click();
  const title = ui.panel.getByRole("heading", { level: 2 });
  await hasText(title, "#1 walker");
  await ui.field("File to browse").selectOption({ label: "after.scene" });
  await hasText(title, "#3 walker");
  await hasValue(ui.panel.getByRole("textbox", { name: "Name" }), "");
  await ui.show("Entities");
  await hasText(ui.total, "3 entities");
  await ui.page.reload();
  await hasText(title, "#3 walker");
  await eventually(async () => assert.match(await ui.rows.nth(2).textContent(), /^#3 +walkerVillager/));
  assert.doesNotMatch(await ui.screen.textContent(), /object/);
});

test("a scene's rows are listed, with the fields that each one sets", async () => {
  const [schema, source, packed] = ["shop.yaml", "shop.scene.yaml", "shop.scene"].map((it) =>
    join(directory, it),
  );
  const fields = { price: "i32", size: "Size", needs: { list: "Item" } };
  const Item = { rope: { price: 12, size: { x: 2 } }, net: { size: { y: 3 }, needs: ["rope"] }, air: {} };
  writeFileSync(
    schema,
    JSON.stringify({ types: { Size: { fields: { x: "f32", y: "f32" } } }, tables: { Item: { fields } } }),
  );
  writeFileSync(source, JSON.stringify({ tables: { Item } }));
  weft("pack", schema, source, "--out", packed);
  await ui.open(await startInspector(packed));
  await ui.show("Tables");
  await eventually(async () =>
    assert.deepEqual(await ui.screen.getByRole("cell").allTextContents(), [
      ...["rope", "", "12", "{x: 2}"],
      ...["net", "[rope]", "", "{y: 3}"],
      ...["air", "", "", ""],
    ]),
  );
});
