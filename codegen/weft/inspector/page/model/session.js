/** What all parts of the page share: the connection, the schema and the selection. */

import * as api from "../api.js";

/** @import { Component, Entity, Game, Handle, Path, Schema, Status } from "../api.js" */

export const session = {
  /** @type {Status | null} */
  status: null,
  /** Why there is no status. @type {api.ApiError | null} */
  failure: null,
  /** @type {Schema} */
  schema: { doc: "", components: [], families: [], singletons: [], tables: [] },
  /** @type {Map<string, Component>} */
  components: new Map(),
  /** The entity in the side panel. @type {Handle | null} */
  current: null,
  /** The latest values of `current`. @type {Entity | null} */
  entity: null,
  /** All that are selected, for export. @type {Set<Handle>} */
  selected: new Set(),
  /** Those that were current before a reference was followed. @type {Handle[]} */
  trail: [],
  /** Whose history is shown. @type {Handle | "singletons" | null} */
  subject: null,
  /** @type {Path | null} */
  plotted: null,
};

/**
 *   status   the status has been fetched
 *   world    another game, file or schema: everything is built anew
 *   change   the user did something, so what is shown is out of date
 * @typedef {"status" | "world" | "change"} Topic
 */

const topics = new EventTarget();

/**
 * @param {Topic} topic
 * @param {() => unknown} listener
 */
export function on(topic, listener) {
  topics.addEventListener(topic, listener);
}

/** @param {Topic} topic */
export function announce(topic) {
  topics.dispatchEvent(new Event(topic));
}

export const isFile = () => session.status?.state === "file";

/** Whether a request would be answered now. */
export const isReadable = () => isFile() || session.status?.game?.responding === true;

/**
 * @param {Handle | null} handle
 * @param {Iterable<Handle>} [selected] by default, that entity alone
 */
export function select(handle, selected = handle ? [handle] : []) {
  if (handle !== session.current) session.entity = null;
  session.current = session.subject = handle;
  session.selected = new Set(selected);
  announce("change");
}

/**
 * Selects an entity so that `goBack` returns to the present one.
 * @param {Handle} handle
 */
export function visit(handle) {
  if (session.current && session.current !== handle) session.trail.push(session.current);
  select(handle);
}

export function goBack() {
  const handle = session.trail.pop();
  if (handle) select(handle);
}

/**
 * @param {Handle} entity or "#728"
 * @returns {Promise<Entity | null>} null if it is not alive
 */
export const findEntity = (entity) => unlessDead(api.entity(entity));

/**
 * @template T
 * @param {Promise<T>} request
 * @returns {Promise<T | null>} null if an entity that it names is not alive
 */
export function unlessDead(request) {
  return request.catch((error) => {
    if (error instanceof api.ApiError && error.code === "dead") return null;
    throw error;
  });
}

/** Handles mean nothing in another run or file. */
export function forgetEntities() {
  session.trail = [];
  session.current = session.entity = session.subject = null;
  session.selected = new Set();
}

/** Counts the answers to controls, so that a status that was asked for earlier cannot undo one. */
let answers = 0;

/** @param {Game} game as a control's answer gave it */
export function setGame(game) {
  answers++;
  if (session.status?.game) session.status.game = game;
  announce("status");
}

let known = { run: -1, schemaVersion: -1 };

export async function loadSchema() {
  session.schema = await api.schema();
  session.components = new Map(session.schema.components.map((component) => [component.name, component]));
}

export async function fetchStatus() {
  const answersBefore = answers;
  try {
    const status = await api.status();
    if (answers !== answersBefore) return;
    session.status = status;
    session.failure = null;
    if (isReadable() && status.schemaVersion !== known.schemaVersion) await takeWorld(status);
  } catch (error) {
    if (!(error instanceof api.ApiError)) throw error;
    if (!isPassing(error) || error.code === "offline") {
      session.status = null;
      session.failure = error;
    }
  }
  announce("status");
}

/** @param {Status} status */
async function takeWorld(status) {
  const before = JSON.stringify(session.schema);
  await loadSchema();
  const isNewRun = status.run !== known.run;
  known = status;
  api.showRun(status.run);
  if (isNewRun) forgetEntities();
  if (isNewRun || JSON.stringify(session.schema) !== before) announce("world");
}

/**
 * Whether the error is about the connection, which the status reports, and not about the request.
 * @param {api.ApiError} error
 */
export function isPassing(error) {
  return error.code === "busy" || error.code === "no-game" || error.code === "offline";
}

/**
 * @param {unknown} error
 * @returns {string} its sentence for the user; a fault in the page itself is thrown again
 */
export function messageOf(error) {
  if (error instanceof api.ApiError) return error.message;
  throw error;
}
