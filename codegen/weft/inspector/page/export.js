/** Saves the selection as a scene file. */

import { attempt } from "./actions.js";
import * as api from "./api.js";
import { counted } from "./model/format.js";
import { session } from "./model/session.js";
import { openDialog } from "./ui/dialog.js";
import { el } from "./ui/dom.js";
import { toast } from "./ui/toast.js";
import { button } from "./ui/widgets.js";

export function exportSelection() {
  const entities = [...session.selected];
  if (entities.length === 0) {
    toast("Select the entities to export first.", "error");
    return;
  }
  const name = el("input", { className: "grow", value: "selection.scene.yaml", spellcheck: false });
  const trees = el("input", { type: "checkbox", checked: true });
  const save = button("Export", download, { icon: "download", className: "primary" });
  const dialog = openDialog(
    `Export ${counted(entities.length, "entity", "entities")} as a scene`,
    el("label", "line", "File name", name),
    el("label", "line", trees, "With their trees: all that would die with them"),
    el(
      "footer",
      {},
      button("Cancel", () => dialog.close()),
      save,
    ),
  );
  save.focus();

  async function download() {
    dialog.close();
    const scene = await attempt(api.exportScene({ entities, trees: trees.checked }));
    if (!scene) return;
    const href = URL.createObjectURL(new Blob([scene.text], { type: "application/yaml" }));
    el("a", { href, download: name.value }).click();
    URL.revokeObjectURL(href);
  }
}
