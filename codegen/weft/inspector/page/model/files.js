/** The open files, and which of two the screens show. */

import * as api from "../api.js";
import { announce, loadSchema, select, session, unlessDead } from "./session.js";

export let shownFile = 0;

/** @returns {string[]} their paths, without the directories that all share */
export function fileNames() {
  const paths = session.status?.files.map(({ name }) => name.split(/[\\/]/)) ?? [];
  const isShared = () => paths.every((parts) => parts.length > 1 && parts[0] === paths[0][0]);
  while (paths.length > 0 && isShared()) paths.forEach((parts) => parts.shift());
  return paths.map((parts) => parts.join("/"));
}

/**
 * @param {api.Handle | null} entity of that file
 * @param {number} file
 * @returns {Promise<api.Handle | null>} the same entity in the other file, if that has it
 */
async function twinOf(entity, file) {
  return entity && ((await unlessDead(api.twin(entity, file)))?.entity ?? null);
}

/**
 * @param {number} index
 * @param {api.Handle | null} [entity] of that file, to select; by default, the one that is selected now
 */
export async function showFile(index, entity) {
  const chosen = entity ?? (index === shownFile ? session.current : await twinOf(session.current, shownFile));
  shownFile = index;
  api.showFile(index);
  await loadSchema();
  session.trail = [];
  announce("world");
  announce("status");
  select(chosen);
}

/**
 * @param {api.Handle} entity of that file; it is shown from there only if the shown file lacks it
 * @param {number} file
 */
export async function selectInEither(entity, file) {
  const here = file === shownFile ? entity : await twinOf(entity, file);
  if (here) select(here);
  else await showFile(file, entity);
}
