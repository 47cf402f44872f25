/** A bug hunt in the arcade, whose systems write through the world, and which draws while it is paused. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { browse, eventually, hasText, startArcade, startInspector } from "./harness.js";

const ui = await browse(async (ui) => {
  await startArcade();
  await ui.open(await startInspector());
});

const firstOf = async (type) =>
  (await ui.ask("table", { all: [type], columns: [], first: 0, count: 1 })).rows[0].handle;

test("a hit that was recorded with nothing selected is blamed on Damage", async () => {
  await eventually(() => firstOf("Enemy"));
  await ui.pause();
  await ui.button("Record").click();
  await ui.button("Recording").waitFor();
  const ship = await firstOf("Ship");
  const before = (await ui.ask("entity", ship)).values.Health.points;
  await eventually(async () => {
    const { values } = await ui.ask("entity", ship);
    if (values.Health.points < before) return;
    const entity = await firstOf("Enemy");
    await ui.ask("edit", { op: "set", entity, path: "Health.points", value: 1000 });
    for (const [axis, value] of Object.entries(values.Pose.position))
      await ui.ask("edit", { op: "set", entity, path: `Pose.position.${axis}`, value });
    await ui.stepBy(2);
    assert.fail("no enemy has hit the ship");
  });
  await ui.field("Search").fill("Ship");
  await hasText(ui.total, "1 match");
  await ui.rows.click();
  await ui.show("History");
  await eventually(async () => assert.deepEqual(await ui.authors("Health.points"), ["Damage"]));
  assert.deepEqual(await ui.authors("Pose.position.x"), ["Move"]);
});

test("a step is not charged with what was drawn in the pause", async () => {
  await ui.show("Schedule");
  const calls = ui.screen
    .getByRole("row")
    .filter({ has: ui.field("Run Follow") })
    .getByRole("cell")
    .nth(4);
  await hasText(calls, "–");
  await sleep(500);
  await ui.button("Step").click();
  await hasText(calls, "1");
});
