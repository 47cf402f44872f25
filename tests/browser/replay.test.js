import assert from "node:assert/strict";
import { test } from "node:test";
import { browse, eventually, hasText, startInspector, startViewer } from "./harness.js";

const ui = await browse(async (ui) => {
  startViewer();
  await ui.open(await startInspector());
});

async function bothBarsShow(frame) {
  await hasText(ui.field("Position in the replay"), `Replay at ${frame} of 400`);
  await hasText(ui.field("Frame"), `Frame ${frame}`);
  assert.equal((await ui.ask("singletons")).Dice.frame, frame);
}

test("both bars and History count a replay's frames alike, across seeks", async () => {
  await bothBarsShow(400);
  await ui.pause();
  await ui.field("Seek in the replay").fill("250");
  await bothBarsShow(250);
  await ui.button("Record").click();
  await ui.button("Recording").waitFor();
  await ui.stepBy(2);
  await ui.field("Seek in the replay").fill("30");
  await bothBarsShow(30);
  await ui.stepBy(1);
  await bothBarsShow(31);
  assert.deepEqual(await ui.page.locator(".scrubber > .muted").allTextContents(), ["250", "31"]);

  await ui.show("History");
  await ui.button("Show the singletons").click();
  const links = ui.screen.getByTitle("Go to this frame");
  await eventually(async () => assert.deepEqual(await links.allTextContents(), ["31", "30", "252", "251"]));
  await hasText(ui.screen.locator(".readout"), / in frame 31,/);
  await links.nth(2).dispatchEvent("pointerdown");
  await bothBarsShow(252);
  await ui.button("Back in the replay").click();
  await bothBarsShow(251);
});
