/** What the user can do to entities, from a button or a key. */

import * as api from "./api.js";
import { counted, entityText } from "./model/format.js";
import { componentsOf } from "./model/paths.js";
import { announce, messageOf, select, session, unlessDead, visit } from "./model/session.js";
import { confirm, pick } from "./ui/dialog.js";
import { setProgress, withProgress } from "./ui/progress.js";
import { toast } from "./ui/toast.js";

/**
 * Shows why the request failed, if it did, and refreshes the page.
 * @template T
 * @param {Promise<T>} request
 * @returns {Promise<T | undefined>}
 */
export async function attempt(request) {
  try {
    return await withProgress(request);
  } catch (error) {
    toast(messageOf(error), "error");
    return undefined;
  } finally {
    announce("change");
  }
}

/** @param {api.Edit} edit one that makes an entity */
async function make(edit) {
  const made = (await attempt(api.edit(edit)))?.entity;
  if (!made) return;
  visit(made);
  toast(`Created ${api.label(made)}.`);
}

export async function createEntity() {
  const prefabs = (await attempt(api.prefabs())) ?? [];
  /** @type {{name: string, kind?: string, doc?: string, edit: api.Edit}[]} */
  const recipes = [{ name: "Empty entity", edit: { op: "create", type: null } }];
  for (const { name, doc } of componentsOf("type")) {
    recipes.push({ name, doc, kind: "entity type", edit: { op: "create", type: name } });
  }
  for (const prefab of prefabs) {
    recipes.push({ name: prefab.prefab, kind: "prefab", edit: { op: "spawn", ...prefab } });
  }
  const recipe = await pick("New entity", recipes);
  if (recipe) await make(recipe.edit);
}

export async function cloneCurrent() {
  if (session.current) await make({ op: "clone", entity: session.current });
}

/**
 * @param {api.Handle[]} entities
 * @returns {Promise<true>}
 */
async function destroyEach(entities) {
  try {
    for (const [index, entity] of entities.entries()) {
      setProgress(index / entities.length);
      // One may have died with an earlier one.
      await unlessDead(api.edit({ op: "destroy", entity }));
    }
    return true;
  } finally {
    setProgress(null);
  }
}

export async function destroySelection() {
  const entities = [...session.selected];
  const doomed = entities.length > 0 && (await attempt(api.doomed(entities)));
  if (!doomed) return;
  const one = session.entity ? entityText(session.entity) : api.label(entities[0]);
  const chosen = entities.length > 1 ? counted(doomed.alive, "entity", "entities") : one;
  const others = doomed.total - doomed.alive;
  const what = others > 0 ? `${chosen} and ${counted(others, "other")}` : chosen;
  const why = others > 0 ? `${counted(doomed.total, "entity", "entities")} in all, through relations. ` : "";
  if (!(await confirm(`Destroy ${what}?`, `${why}This cannot be undone.`, "Destroy"))) return;
  if (!(await attempt(destroyEach(entities)))) return;
  select(null);
  toast(`Destroyed ${what}.`);
}

/**
 * As `attempt`, for a request whose answer is of no interest.
 * @param {Promise<unknown>} request
 */
export const succeeds = async (request) => (await attempt(request.then(() => true))) === true;

export async function addToCurrent() {
  const { entity } = session;
  if (!entity) return;
  const missing = componentsOf("component", "tag", "group").filter(({ name }) => !entity.has.includes(name));
  const component = await pick(`Add to ${api.label(entity.handle)}`, missing);
  if (component) await attempt(api.edit({ op: "add", entity: entity.handle, name: component.name }));
}
