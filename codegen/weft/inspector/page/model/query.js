/** Which entities the table and the map show. It lasts through a restart of the game. */

import { keep } from "./address.js";
import { leafAt } from "./paths.js";
import { session } from "./session.js";

/** @import { Filter, Query } from "../api.js" */

export const MOST_FILTERS = 8;

export const choice = keep("search", {
  search: "",
  type: "",
  family: "",
  /** @type {{name: string, has: boolean}[]} */
  components: [],
  /** @type {Filter[]} */
  filters: [],
});

export function clearChoice() {
  Object.assign(choice, { search: "", type: "", family: "", components: [], filters: [] });
}

/** Drops what the present schema lacks. */
export function pruneChoice() {
  if (!session.components.has(choice.type)) choice.type = "";
  if (!session.schema.families.some(({ name }) => name === choice.family)) choice.family = "";
  choice.components = choice.components.filter(({ name }) => session.components.has(name));
  choice.filters = choice.filters.filter(({ path }) => leafAt(path));
}

/** @returns {Query} without the filters that have no value yet */
export function query() {
  const names = (/** @type {boolean} */ has) =>
    choice.components.filter((each) => each.has === has).map(({ name }) => name);
  return {
    family: choice.family || undefined,
    search: choice.search.trim() || undefined,
    all: [...(choice.type ? [choice.type] : []), ...names(true)],
    none: names(false),
    filters: choice.filters.filter(({ value }) => value !== "").map((filter) => ({ ...filter })),
  };
}

export function isNarrowed() {
  return Object.values(query()).some((part) => part?.length);
}

/**
 * @param {string} text such as "Health.points < 5"
 * @returns {Filter | undefined} none if it has no chip; the server still reads such text, or says what is wrong
 */
export function parseFilter(text) {
  const [, path, op, value] = /^\s*([\w.[\]]+)\s*([<>!=]=?|\bcontains\b)\s*(.*\S)\s*$/.exec(text) ?? [];
  const leaf = path && leafAt(path);
  if (!leaf || op === "!") return undefined;
  return { path: leaf.name, op: /** @type {Filter["op"]} */ (op === "==" ? "=" : op), value };
}

/** From about this many entities, a search takes enough frames for its result to look out of date. */
const LARGE_WORLD = 50_000;

/** @returns {string} a warning for a search that depends on live values, or nothing */
export function lagNote() {
  const game = session.status?.game;
  return game && !game.paused && game.entities >= LARGE_WORLD
    ? "The search lags behind the values. Pause to make it exact."
    : "";
}
