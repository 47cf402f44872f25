/** The open files, and which of two the screens show. */

import * as api from "../api.js";
import { announce, findEntity, loadSchema, select, session } from "./session.js";

export let shownFile = 0;

/** @returns {string[]} their paths, without the directories that all share */
export function fileNames() {
  const paths = session.status?.files.map(({ name }) => name.split(/[\\/]/)) ?? [];
  const isShared = () => paths.every((parts) => parts.length > 1 && parts[0] === paths[0][0]);
  while (paths.length > 0 && isShared()) paths.forEach((parts) => parts.shift());
  return paths.map((parts) => parts.join("/"));
}

/**
 * Keeps the entity of the same number selected, though its handle may differ.
 * @param {number} index
 * @param {api.Handle | null} entity
 */
export async function showFile(index, entity = session.current) {
  shownFile = index;
  api.showFile(index);
  await loadSchema();
  const twin = entity && (await findEntity(api.label(entity)));
  session.trail = [];
  announce("world");
  announce("status");
  select(twin ? twin.handle : entity);
}

/** @param {api.Handle} entity is looked for in the other file if the shown one lacks it */
export async function selectInEither(entity) {
  select(entity);
  const isMissing = !(await findEntity(entity));
  if (isMissing && entity === session.current) await showFile(1 - shownFile, entity);
}
