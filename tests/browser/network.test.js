import assert from "node:assert/strict";
import { test } from "node:test";
import { browse, eventually, hasText, startInspector, startServer } from "./harness.js";

const ui = await browse(async (ui) => {
  await startServer();
  await ui.open(await startInspector());
});

const row = (name) => ui.screen.getByRole("row", { name: new RegExp(`^${name}`) });

test("a server's bytes are listed by client and by component", async () => {
  await ui.show("Network");
  for (const name of ["Player 0", "Player 2", "Noise", "Gold", "Clock", "Bell"]) await row(name).waitFor();
  await hasText(row("Noise").getByRole("cell").nth(1), /^2\d(\.\d+)? KiB\/s$/);
  await ui.field("Sent to").selectOption("Player 0");
  await hasText(row("Noise").getByRole("cell").nth(1), /^1\d(\.\d+)? KiB\/s$/);
  await eventually(async () => assert.equal(await row("Gold").count(), 0));
});

test("local data, which is not recorded, has no button for its history", async () => {
  await ui.show("Singletons");
  await ui.field("Camera.zoom").waitFor();
  const buttons = (path) => ui.screen.getByLabel(`History of ${path}`).count();
  assert.deepEqual([await buttons("Clock.frame"), await buttons("Camera.zoom")], [1, 0]);
});
