/** Saves the selection as a scene file. */

import { attempt } from "./actions.js";
import * as api from "./api.js";
import { counted } from "./model/format.js";
import { componentsOf } from "./model/paths.js";
import { isFile, session } from "./model/session.js";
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
  // A file does not say which relations destroy, so the user does.
  const followed = componentsOf("relation", "many").map(({ name, kind }) => ({
    name,
    box: el("input", { type: "checkbox", checked: kind === "relation" }),
  }));
  const options = isFile()
    ? followed.map(({ name, box }) => el("label", "line", box, `With all that is linked to them by ${name}`))
    : [el("label", "line", trees, "With their trees: all that would die with them")];
  const save = button("Export", download, { icon: "download", className: "primary" });
  const dialog = openDialog(
    `Export ${counted(entities.length, "entity", "entities")} as a scene`,
    el("label", "line", "File name", name),
    ...options,
    el("p", "muted", "Links and references to any other entity are left out."),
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
    const relations = followed.filter(({ box }) => box.checked).map(({ name }) => name);
    const scene = await attempt(
      api.exportScene({ entities, ...(isFile() ? { relations } : { trees: trees.checked }) }),
    );
    if (!scene) return;
    if (scene.dead > 0) toast(`Left out ${counted(scene.dead, "entity", "entities")} that had died.`);
    const href = URL.createObjectURL(new Blob([scene.text], { type: "application/yaml" }));
    el("a", { href, download: name.value }).click();
    URL.revokeObjectURL(href);
  }
}
