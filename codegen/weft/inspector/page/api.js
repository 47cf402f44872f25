// The HTTP interface of `weft inspect`: one function for each endpoint. docs/reference/inspector-protocol.md has the
// rules behind it. Each function rejects with an ApiError.
//
// The address that the command prints ends in #token=..., and the one that it opens in #ticket=..., which is
// good for one token. This module moves that to the tab's storage when it is loaded.
// The page is served with `default-src 'self'`, so it can have no inline script or style attribute.

/**
 * An entity's 64-bit handle, such as "0x2d8000041". People know it by `label(handle)`.
 * @typedef {string} Handle
 */

/**
 * A component or singleton and, if wanted, a place in it: "Position", "Position.x", "Grid.cells[1][2]", or
 * "Route[3].x" in a list. An index is always a number, also where an enum names it.
 * @typedef {string} Path
 */

/**
 * @typedef {"i8" | "i16" | "i32" | "i64" | "u8" | "u16" | "u32" | "u64" | "f32" | "f64"} NumberKind
 * @typedef {{name: string, doc: string}} Named
 * @typedef {{name: string, doc: string, transient: boolean, type: Type}} Field
 * @typedef {{kind: NumberKind | "bool" | "char" | "entity" | "text"}
 *   | {kind: "string", maxBytes: number}
 *   | {kind: "enum" | "flags", name: string, doc: string, values: Named[]}
 *   | {kind: "struct", name: string, doc: string, fields: Field[]}
 *   | {kind: "array", length: number, names: string[] | null, element: Type}
 *   | {kind: "list", item: Type}
 *   | {kind: "reference", name: string, doc: string}
 *   | {kind: "opaque", name: string}} Type
 *   A list, or text (a list of char), is the whole of a component or singleton, or a field of a table's row.
 */

/**
 * By the kind of its type:
 *   bool          boolean
 *   char          number, 0 to 255
 *   i64, u64      string of decimal digits
 *   other ints    number
 *   f32, f64      number, or one of the strings "nan", "inf", "-inf" and "-0"
 *   entity        Handle, which may be dead; null for none
 *   reference     its row's key; null for none
 *   string, text  string
 *   enum          its name; a string of digits if the game has stored a number that has no name
 *   flags         array of names
 *   struct        object
 *   array         array
 *   list          ListValue
 *   opaque        null
 * @typedef {boolean | number | string | null | Values | {[field: string]: Value}} Value
 * @typedef {Value[]} Values
 * @typedef {{count: number, first: number, items: Value[]}} ListValue Some of the items, from index `first`.
 */

/**
 * Anything that an entity can hold.
 * @typedef {object} Component
 * @property {string} name
 * @property {"component" | "tag" | "group" | "type" | "relation" | "many" | "state"} kind
 *   "type" is an entity type. "relation" has one target, and "many" any number.
 * @property {string} doc
 * @property {Type | null} type Of a component's value, or of a link's data in a "many".
 * @property {boolean} local It is in no snapshot or save.
 * @property {string[]} tags A state's tags, of which an entity has at most one.
 */

/**
 * @typedef {object} Schema
 * @property {string} doc
 * @property {Component[]} components
 * @property {{name: string, doc: string, all: string[], any: string[], none: string[]}[]} families
 * @property {{name: string, doc: string, type: Type, local: boolean}[]} singletons
 * @property {Named[]} tables Only a game has any.
 */

/**
 * @typedef {object} Recording
 * @property {boolean} on
 * @property {number} budget In bytes.
 * @property {number} bytes In use.
 * @property {number | null} first The oldest recorded frame; null if there is none.
 * @property {number | null} last The newest. While Game.frame is less, the game is in its past.
 * @property {number | null} firstSeconds As Game.seconds.
 * @property {number | null} lastSeconds
 * @property {boolean} edited The past frame that is shown has been edited.
 * @property {string | null} refusal Why the latest frame was not recorded. It is tried again in each frame.
 * @property {string | null} readOnly Why the game cannot go on from the past frame that is shown.
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} name
 * @property {boolean} responding False while it serves nothing, as at a breakpoint. The rest is then old.
 * @property {number} frame How many updates have run. A seek sets it back.
 * @property {boolean} paused
 * @property {number} entities
 * @property {number} seconds The sum of those updates' dt.
 * @property {Recording} recording
 * @property {boolean} networked Its schema has `network`.
 * @property {Replay | null} replay The one that it plays.
 */

/**
 * @typedef {object} Replay
 * @property {number} frame The next to run, from `first` to `end`.
 * @property {number} first
 * @property {number} end
 * @property {number} checked All frames before this agree with the recorded game.
 * @property {string | null} trouble Where it differs, or why it cannot be checked.
 * @property {{recorded: number, frame: number}[]} stretches The recorded frames from `recorded` on are the
 *   replay's from `frame` on. Oldest first; each seek starts one, and counts as one of Game.frame.
 */

/**
 * @typedef {object} Status
 * @property {"waiting" | "connected" | "disconnected" | "file"} state "waiting": no game has been found yet.
 *   "disconnected": it has gone. The server goes on looking in both, and takes the newest game.
 * @property {number} run Rises with each connection, as after a restart: handles from before mean nothing.
 * @property {number} schemaVersion Rises with `run`, and after a hot reload, which keeps the handles and drops
 *   the recording. Fetch the schema again when it does.
 * @property {Game | null} game Null unless connected.
 * @property {{id: string, name: string}[]} games All that are running, for `attach`.
 * @property {{name: string, entities: number}[]} files In the state "file": one, or two to compare.
 * @property {string} directory Where the server looks for games.
 * @property {string | null} problem Why a game that was found could not be attached.
 */

/**
 * @typedef {object} Summary
 * @property {Handle} handle
 * @property {boolean} alive
 * @property {string | null} type Its entity type.
 * @property {string | null} name Text from a component such as Name or Title, or its name in a scene.
 * @property {string[]} has Its components, tags, groups and relations, in the schema's order.
 */

/**
 * An entity passes if it holds the value and the comparison is true. The path must lead to a number, bool,
 * char, entity, enum, flags, string or text; a list, and a relation with many targets, count as their length,
 * and a relation as its target. `value` is as typed: "2.5", "true", "Hostile", "#728". "contains" is for text,
 * where it ignores ASCII case, and for flags ("Wet" or "Wet|Cold").
 * @typedef {{path: Path, op: "=" | "!=" | "<" | "<=" | ">" | ">=" | "contains", value: string}} Filter
 */

/**
 * Which entities. All that is given must hold.
 * @typedef {object} Query
 * @property {string} [family]
 * @property {string[]} [all] Of Schema.components, so entity types too.
 * @property {string[]} [none]
 * @property {Filter[]} [filters] At most 8.
 * @property {string} [search] "#728" or "728" finds that entity. "Health.points < 5" is a Filter. Other text is
 *   looked for in all text fields, and in the names of what an entity holds.
 */

/**
 * A search of a large world is spread over frames. Until the first one for a query has ended, `ready` is false
 * and nothing is listed: ask again in 100 ms. From then on the values are live, and the choice and order of the
 * entities are renewed for as long as the page asks. So a row may be of an entity that has just died.
 * @typedef {{ready: boolean, progress: number, total: number}} Found `progress` is from 0 to 1.
 */

/**
 * A cell is null if the entity lacks the component. That of a tag, group or type is true; of a state, the tag's
 * name; of a relation, its target; of a "many", how many targets. A list has its first 4 items.
 * @typedef {Summary & {cells: Value[], names: Record<Handle, string | null>}} Row `names` are of the cells' entities.
 */

/**
 * @typedef {Summary & {data: Value}} Link The other end. `data` is null if the relation has none.
 * @typedef {{count: number, first: number, links: Link[]}} Links In the order linked.
 */

/**
 * @typedef {object} EntityDetails
 * @property {Record<string, Value>} values By name, for each that it has of the kind "component".
 *   A list has its first 256 items: see `items`. Text is whole, up to a mebibyte.
 * @property {Record<string, number>} timeLeft In seconds, for each component or tag that has a timer.
 * @property {Record<string, string>} states The tag that it has of each state.
 * @property {Record<string, Links>} targets By relation, where it has any. The first 50: see `links`.
 * @property {Record<string, Links>} sources Those that link to it, likewise.
 * @property {string[]} mutual Relations whose links in this file all go both ways. They are not in `sources`.
 * @property {Record<Handle, Summary>} mentioned The entities that its fields refer to; at most 200.
 * @typedef {Summary & EntityDetails} Entity
 */

/**
 * `entity` null means a singleton. `set` takes a path to one number, bool, char, entity, enum, flags, string or
 * text, with a Value or the text that the user typed, such as "1e3" or "#728". With `target`, the path starts at
 * a relation and leads into the data of that link. `splice` puts `added` default items in the place of
 * `removed` ones. `add` gives defaults; adding a state's tag removes the others. A `target` may be "#728" too.
 * @typedef {{op: "set", entity: Handle | null, path: Path, value: Value, target?: Handle}
 *   | {op: "splice", entity: Handle | null, name: string, index: number, removed: number, added: number}
 *   | {op: "add" | "remove", entity: Handle, name: string}
 *   | {op: "link" | "unlink", entity: Handle, name: string, target: Handle}
 *   | {op: "create", type: string | null}
 *   | {op: "clone" | "destroy", entity: Handle}
 *   | {op: "spawn", scene: number, prefab: string}} Edit
 */

/**
 * The times and counts are for one frame, as the mean since the previous call.
 * @typedef {object} System
 * @property {number} id
 * @property {string} name
 * @property {string} doc
 * @property {boolean} enabled
 * @property {boolean} parallel
 * @property {boolean} local
 * @property {number} interval In seconds; 0 if it runs whenever its phase does.
 * @property {string[]} reads Components and singletons, as declared.
 * @property {string[]} writes
 * @property {number} milliseconds Summed over threads.
 * @property {number} calls
 * @property {number} visits
 * @typedef {{name: string, doc: string, rate: number, manual: boolean, local: boolean, systems: System[]}} Phase
 *   `rate` is 0 for once in each update. Its systems are in the order that they run.
 */

/**
 * @typedef {object} ColumnMemory
 * @property {string} name
 * @property {number} count Of entities that hold it.
 * @property {number} valueBytes Of one value.
 * @property {number} usedBytes With the items of lists, and the records of links.
 * @property {number} reservedBytes
 * @property {number} blocks Of 64 slots, that have members.
 * @property {number} occupancy The share of those blocks' slots that are members, from 0 to 1.
 */

/**
 * One change to one field, or the coming or going of a component, link or the entity itself.
 * @typedef {object} Change
 * @property {Path} path "" for the entity itself. A list's length is "Route.count"; a link is "Likes(#7 Ann)".
 * @property {"changed" | "added" | "removed"} kind
 * @property {string} before As text to show; "" if there was none.
 * @property {string} after
 */

/**
 * Who made a change.
 *   "system"      `system`, or a listener or hook that it set off
 *   "deed"        a command of `system`, or its begin or end hook
 *   "outside"     the game's code between updates
 *   "inspector"   an edit from this page
 *   "timer"       a timer that ran out
 *   "rollback"    a session ran earlier frames again
 *   "unrecorded"  it happened while the recording was off
 * @typedef {"system" | "deed" | "outside" | "inspector" | "timer" | "rollback" | "unrecorded" | "compaction"} Cause
 * @typedef {Change & {by: Cause, system: string}} Blame
 */

/**
 * Entities of two files are paired by their number, or in scenes by their name. `entity` is null for the world.
 * @typedef {Change & {entity: Summary | null, file: number}} Difference `entity` is of that file.
 */

/**
 * @typedef {"invalid" | "dead" | "refused" | "no-game" | "busy" | "read-only" | "forbidden" | "offline"} ErrorCode
 *   invalid    a bad value, name or request      dead       the entity is not alive
 *   refused    the game would not do it          no-game    the state is "waiting" or "disconnected"
 *   busy       the game did not answer in time   read-only  it needs a running game, and a file is open
 *   forbidden  the token is wrong or missing     offline    `weft inspect` has stopped
 */

/** Its message is a sentence for the user. */
export class ApiError extends Error {
  /**
   * @param {ErrorCode} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

const SECRET = /^#(token|ticket)=(\w+)$/;
const [, kind, secret] = SECRET.exec(location.hash) ?? [];
if (secret) {
  sessionStorage.setItem("token", secret);
  window.history.replaceState(null, "", location.pathname);
}

// A new address on the same port differs only after the #, which by itself loads nothing.
addEventListener("hashchange", (event) => {
  if (!SECRET.test(location.hash)) return;
  event.stopImmediatePropagation();
  location.reload();
});

let shownFile = 0;
/** @type {number | undefined} */
let shownRun;

/**
 * From now on, what would change the game fails with "no-game" if another has taken its place.
 * @param {number} run as Status has it
 */
export function showRun(run) {
  shownRun = run;
}

/**
 * With two files open, chooses the one that later calls read.
 * @param {number} index
 */
export function showFile(index) {
  shownFile = index;
}

/**
 * @template T
 * @param {string} name
 * @param {object} body
 * @returns {Promise<T>}
 */
async function call(name, body = {}) {
  let response, answer;
  try {
    response = await fetch(`/api/${name}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${sessionStorage.getItem("token") ?? ""}` },
      body: JSON.stringify({ file: shownFile, run: shownRun, ...body }),
    });
    answer = await response.json();
  } catch {
    throw new ApiError("offline", "weft inspect is not running any more.");
  }
  if (!response.ok) throw new ApiError(answer.code, answer.message);
  return answer;
}

/** Counts the answers to edits that set a value. */
let valuesSet = 0;

/**
 * As `call`, for what editors show. An answer that an edit has overtaken would put the old value back in its editor,
 * and the next edit would build on that.
 * @template T
 * @param {string} name
 * @param {object} body
 * @returns {Promise<T>}
 */
async function callForValues(name, body = {}) {
  const before = valuesSet;
  /** @type {T} */
  const answer = await call(name, body);
  return valuesSet === before ? answer : callForValues(name, body);
}

if (kind === "ticket") {
  // If it is refused, so is the status, which the page explains.
  const redeemed = await call("ticket").catch(() => ({ token: "" }));
  sessionStorage.setItem("token", /** @type {{token: string}} */ (redeemed).token);
}

/**
 * As the game prints it: "#728".
 * @param {Handle} handle
 */
export const label = (handle) => `#${BigInt(handle) >> 24n}`;

// ---- For a game or a file

/**
 * Answers within a quarter of a second, whatever the game does.
 * @returns {Promise<Status>}
 */
export const status = () => call("status");

/** @returns {Promise<Schema>} */
export const schema = () => call("schema");

/**
 * How many entities hold each of Schema.components.
 * @returns {Promise<Record<string, number>>}
 */
export const counts = () => call("counts");

/**
 * At most 500 rows, of at most 64 columns. `sort` takes a path as a Filter does, or "#" for the order of age;
 * entities without that value come last. With no `sort`, the order is that of the game's loops.
 * @param {Query & {sort?: Path, descending?: boolean, columns: Path[], first: number, count: number}} request
 * @returns {Promise<Found & {first: number, rows: Row[]}>}
 */
export const table = (request) => call("table", request);

/**
 * As `table`, for at most 10,000 entities of one moment's order.
 * @param {Query & {sort?: Path, descending?: boolean, first: number, count: number}} request
 * @returns {Promise<Found & {handles: Handle[]}>}
 */
export const handles = (request) => call("handles", request);

/**
 * Fails with "dead" if it is not alive.
 * @param {Handle} entity Or "#728".
 * @returns {Promise<Entity>}
 */
export const entity = (entity) => callForValues("entity", { entity });

/**
 * Lists have their first 256 items.
 * @returns {Promise<Record<string, Value>>}
 */
export const singletons = () => callForValues("singletons");

/**
 * The events of one kind that wait for their time.
 * @typedef {object} Timers
 * @property {string} name
 * @property {Type} type
 * @property {number} count
 * @property {{timeLeft: number | null, value: Value}[]} soonest At most 50. Seconds are null if they never end.
 */

/** @returns {Promise<Timers[]>} */
export const timers = () => call("timers");

/**
 * At most 500 rows of a table, in the order of their ids.
 * @param {{name: string, first: number, count: number}} request
 * @returns {Promise<{type: Type, count: number, first: number, items: {key: string, value: Value}[]}>}
 */
export const tableRows = (request) => call("tableRows", request);

/**
 * At most 1000 items of a list. `entity` null means a singleton.
 * @param {{entity: Handle | null, name: string, first: number, count: number}} request
 * @returns {Promise<ListValue>}
 */
export const items = (request) => callForValues("items", request);

/**
 * At most 500.
 * @param {{entity: Handle, name: string, end: "targets" | "sources", first: number, count: number}} request
 * @returns {Promise<Links>}
 */
export const links = (request) => call("links", request);

/**
 * One level of a relation's tree: the sources of `parent`; or with null the roots, which are targets and have no
 * target themselves. At most 500.
 * @param {{name: string, parent: Handle | null, first: number, count: number}} request
 * @returns {Promise<Found & {first: number, nodes: (Summary & {children: number})[]}>}
 */
export const tree = (request) => call("tree", request);

/**
 * Points by two paths to numbers. Where more than `limit` (at most 20,000) match, they are an even sample, so pass
 * the `box` in view to see more of them: [least x, least y, greatest x, greatest y]. Points that are not finite
 * are left out. The four arrays are of one length; `types` has each point's entity type.
 * @param {Query & {x: Path, y: Path, box?: [number, number, number, number], limit: number}} request
 * @returns {Promise<Found & {handles: Handle[], x: number[], y: number[], types: (string | null)[]}>}
 */
export const map = (request) => call("map", request);

/**
 * The text of a scene file with these entities (at most 10,000), and all that leads to them over `relations`.
 * For a game, `trees` adds all that would die with them. `dead` counts those that are left out.
 * @param {{entities: Handle[], trees?: boolean, relations?: string[]}} request
 * @returns {Promise<{text: string, dead: number}>}
 */
export const exportScene = (request) => call("export", request);

// ---- For two files

/**
 * From the first file to the second. At most 500. `search` keeps those whose row on the page
 * contains it. `entities` counts over the whole files.
 * @param {{first: number, count: number, search?: string}} request
 * @returns {Promise<{total: number, first: number, differences: Difference[], identical: boolean,
 *   entities: {added: number, removed: number, changed: number}}>}
 */
export const differences = (request) => call("differences", request);

/**
 * The same entity in the other file, if that has it.
 * @param {Handle} entity
 * @param {number} file that has `entity`
 * @returns {Promise<{entity: Handle | null}>}
 */
export const twin = (entity, file) => call("twin", { entity, file });

// ---- For a running game

/**
 * Leaves the present game for another of Status.games.
 * @param {string} id
 * @returns {Promise<{}>}
 */
export const attach = (id) => call("attach", { id });

/**
 * How many of these (at most 10,000) are alive, and how many entities would die if they were destroyed.
 * @param {Handle[]} entities
 * @returns {Promise<{alive: number, total: number}>}
 */
export const doomed = (entities) => call("doomed", { entities });

/**
 * A failure changes nothing. `entity` is the new one after "create", "clone" and "spawn".
 * @param {Edit} change
 * @returns {Promise<{entity: Handle | null}>}
 */
export async function edit(change) {
  try {
    return await call("edit", change);
  } finally {
    if (change.op === "set") valuesSet++;
  }
}

/**
 * Those of the scenes that the game has open.
 * @returns {Promise<{scene: number, prefab: string}[]>}
 */
export const prefabs = () => call("prefabs");

/**
 * Timing starts with the first call, so its figures are zero. While no frame runs they stay as they were.
 * `milliseconds` is for the whole update.
 * @returns {Promise<{milliseconds: number, phases: Phase[]}>}
 */
export const schedule = () => call("schedule");

/**
 * @param {number} id
 * @param {boolean} enabled
 * @returns {Promise<{}>}
 */
export const enableSystem = (id, enabled) => call("enable", { id, enabled });

/**
 * Going on from a past frame drops the frames after it.
 * @param {boolean} paused
 * @returns {Promise<Game>}
 */
export const pause = (paused) => call("pause", { paused });

/**
 * Pauses, and lets that many updates run. It answers before they have. In the past it seeks instead.
 * @param {number} frames
 * @returns {Promise<Game>}
 */
export const step = (frames) => call("step", { frames });

/**
 * Switching it off keeps what is recorded. Switching it on again adds to that.
 * @param {boolean} on
 * @param {number} budget In bytes. The oldest frames make room.
 * @returns {Promise<Game>}
 */
export const record = (on, budget) => call("record", { on, budget });

/**
 * Returns to the present, stops recording and drops all frames.
 * @returns {Promise<Game>}
 */
export const discard = () => call("discard");

/**
 * Pauses, and shows a recorded frame to every other call. The game itself is restored to it, if it can be.
 * @param {number} frame If that was never recorded: the next in that direction, or the `nearest`.
 * @param {{nearest?: boolean, dropEdits?: boolean}} [options] Leaving an edited frame needs `dropEdits`.
 * @returns {Promise<Game>}
 */
export const seek = (frame, options) => call("seek", { frame, ...options });

/**
 * Makes the past frame that is shown the present, and drops those after it. Without this, resuming goes on from
 * the newest frame.
 * @returns {Promise<Game>}
 */
export const branch = () => call("branch");

/**
 * @typedef {{frames: number[], seconds: number[], values: (number | null)[], texts: string[]}} Series
 *   A value is null where it is missing or not finite; `texts` has each exactly.
 */

/**
 * A number, a bool, or the length of a list or of a struct of numbers, in each recorded frame. While `ready` is
 * false there are more frames to come: ask again.
 * @param {{entity: Handle | "singletons", path: Path}} request
 * @returns {Promise<Series & {ready: boolean, progress: number}>}
 */
export const plot = (request) => call("plot", request);

/**
 * The latest `count` (at most 500) recorded frames, up to `last`, in which the entity changed, newest first. Each
 * has its changes in the order made. `path` keeps only the changes at or below it.
 * @param {{entity: Handle | "singletons", count: number, last?: number, path?: Path}} request
 * @returns {Promise<{ready: boolean, progress: number,
 *   frames: {frame: number, seconds: number, changes: Blame[]}[]}>}
 */
export const changes = (request) => call("changes", request);

/**
 * `bytes` is all that the world has allocated. It is the sum of `otherBytes`, and of what `handles` and
 * `components`, with the singletons, have reserved. `hint` is a sentence, if compaction would help.
 * @returns {Promise<{bytes: number, fixed: boolean, entities: number, blocks: number, occupancy: number,
 *   hint: string | null, components: ColumnMemory[], handles: ColumnMemory, otherBytes: number}>}
 */
export const memory = () => call("memory");

/**
 * Goes to a frame of the replay that the game plays.
 * @param {number} frame
 * @returns {Promise<Game>}
 */
export const seekReplay = (frame) => call("seek-replay", { frame });

/**
 * @typedef {object} Amount Of bytes.
 * @property {number} total Since the session began.
 * @property {number} rate For each second of the session's steps, since the last call.
 */

/**
 * @typedef {object} Machine
 * @property {number | null} player null for the server.
 * @property {number} roundTrip In seconds.
 * @property {number} loss The share of recent packets that did not arrive there.
 * @property {number} dropped Of the packets from there.
 * @property {Amount} sent
 * @property {Amount} received
 * @property {Record<string, Amount>} items What a server has sent there of each component, singleton and event.
 */

/**
 * The other machines of the game's session.
 * @returns {Promise<{machines: Machine[]}>}
 */
export const traffic = () => call("traffic");
