/** The places in a schema's values that can be a column, a filter or an axis. */

import { session } from "./session.js";

/** @import { Component, Path, Type, Value } from "../api.js" */

/** @typedef {{name: Path, alias?: Path, doc: string, type: Type}} Leaf A value with no parts, or a list. */

/** A longer array offers only its first elements. */
const MOST_ELEMENTS = 16;
const MOST_LEAVES = 256;

/** @param {Type} type */
export const isNumber = (type) => /^[iuf]\d/.test(type.kind);

/**
 * @param {Path} name
 * @param {string} doc
 * @param {Type} type
 * @param {Path} [alias] the same place, with an enum's names for the indexes that have one
 * @returns {Generator<Leaf>}
 */
function* walk(name, doc, type, alias) {
  if (type.kind === "struct") {
    for (const field of type.fields) {
      yield* walk(`${name}.${field.name}`, field.doc || doc, field.type, alias && `${alias}.${field.name}`);
    }
  } else if (type.kind === "array") {
    for (let index = 0; index < Math.min(type.length, MOST_ELEMENTS); index++) {
      const word = type.names?.[index];
      const named = word ? `${alias ?? name}.${word}` : alias && `${alias}[${index}]`;
      yield* walk(`${name}[${index}]`, word ?? doc, type.element, named);
    }
  } else if (type.kind !== "opaque") {
    yield { name, alias, doc, type };
  }
}

/**
 * @param {{name: string, doc: string, type: Type | null, kind?: Component["kind"]}} holder a component or singleton
 * @returns {Leaf[]}
 */
export function leavesOf({ name, doc, type, kind }) {
  if (kind === "relation") return [{ name, doc, type: { kind: "entity" } }];
  if (kind === "many") return [{ name, doc, type: { kind: "u32" } }];
  const leaves = [];
  for (const leaf of type ? walk(name, doc, type) : []) {
    if (leaves.push(leaf) === MOST_LEAVES) break;
  }
  return leaves;
}

export const allLeaves = () => session.schema.components.flatMap(leavesOf);

/** @param {Path} path */
export const rootOf = (path) => path.split(/[.[(]/)[0];

/**
 * @param {Path} path
 * @returns {Leaf | undefined}
 */
export function leafAt(path) {
  const component = session.components.get(rootOf(path));
  return component && leavesOf(component).find((leaf) => leaf.name === path || leaf.alias === path);
}

/**
 * @param {Record<string, Value>} values by component
 * @param {Path} path outside any list
 * @returns {Value | undefined}
 */
export function valueAt(values, path) {
  /** @type {Value | undefined} */
  let value = values;
  for (const step of path.match(/\w+/g) ?? []) value = /** @type {Record<string, Value>} */ (value)?.[step];
  return value;
}

/** @param {Component["kind"][]} kinds */
export const componentsOf = (...kinds) =>
  session.schema.components.filter(({ kind }) => kinds.includes(kind));
