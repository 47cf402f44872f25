/** What the search box offers for the text typed so far. */

import { allLeaves, componentsOf, leafAt, leavesOf } from "./paths.js";
import { session } from "./session.js";

/** @import { Type } from "../api.js" */

const MOST_OFFERED = 40;

/** @param {Type} type */
export function namedValues(type) {
  if (type.kind === "bool") return ["true", "false"];
  return type.kind === "enum" || type.kind === "flags" ? type.values.map(({ name }) => name) : [];
}

/** @param {string} path */
function valuesAt(path) {
  const type = leafAt(path)?.type;
  return type ? namedValues(type) : (session.components.get(path)?.tags ?? []);
}

/**
 * @param {string} text
 * @returns {string[]} whole texts
 */
export function completions(text) {
  const [, start, path] = /^(\s*([\w.[\]]+)\s*(?:[<>!=]=?|\bcontains\b))/.exec(text) ?? [];
  if (path) return valuesAt(path).map((value) => `${start} ${value}`);
  const wanted = text.trim().toLowerCase();
  const ofLinks = componentsOf("many").flatMap(({ name, doc, type }) => leavesOf({ name, doc, type }));
  const paths = [...componentsOf("type", "state", "tag", "group"), ...allLeaves(), ...ofLinks].map(
    ({ name }) => name,
  );
  const named = allLeaves().flatMap(({ alias }) => alias ?? []);
  const offered = [...paths, ...named].filter((each) => each.toLowerCase().includes(wanted));
  return wanted ? offered.slice(0, MOST_OFFERED) : [];
}
