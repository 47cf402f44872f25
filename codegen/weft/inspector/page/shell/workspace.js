/** The screens, the bar to choose one, and the side panel. Keeps what is in sight up to date. */

import { ApiError } from "../api.js";
import { screenName, writeAddress } from "../model/address.js";
import { forever, oneAtATime } from "../model/repeat.js";
import { keepSelection } from "../model/selection.js";
import { isFile, isPassing, isReadable, on, session } from "../model/session.js";
import { entityPanel } from "../panel/panel.js";
import { compareScreen } from "../screens/compare.js";
import { historyScreen } from "../screens/history.js";
import { mapScreen } from "../screens/map.js";
import { memoryScreen } from "../screens/memory.js";
import { networkScreen } from "../screens/network.js";
import { queryBar } from "../screens/query-bar.js";
import { scheduleScreen } from "../screens/schedule.js";
import { singletonsScreen } from "../screens/singletons.js";
import { tableScreen } from "../screens/table.js";
import { tablesScreen } from "../screens/tables.js";
import { treeScreen } from "../screens/tree.js";
import { closeDialogs } from "../ui/dialog.js";
import { el, fill, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { progressBar, withProgress } from "../ui/progress.js";

/** @import { QueryBar } from "../screens/query-bar.js" */
/** @import { Screen } from "../screens/screen.js" */

/**
 * @typedef {object} Tab
 * @property {string} name
 * @property {import("../ui/icons.js").IconName} icon
 * @property {(bar: QueryBar) => Screen} make
 * @property {"game" | "two files" | "tables" | "network"} [needs]
 * @property {boolean} [hasQuery]
 * @property {boolean} [isWide] It has no side panel.
 * @property {number} [rest] Milliseconds between refreshes.
 */

/** @type {Tab[]} */
const TABS = [
  { name: "Compare", icon: "compare", make: compareScreen, needs: "two files" },
  { name: "Entities", icon: "table", make: tableScreen, hasQuery: true },
  { name: "Trees", icon: "tree", make: treeScreen, rest: 400 },
  { name: "Map", icon: "map", make: mapScreen, hasQuery: true, rest: 100 },
  { name: "Singletons", icon: "globe", make: singletonsScreen },
  { name: "Tables", icon: "columns", make: tablesScreen, needs: "tables", isWide: true, rest: 1000 },
  { name: "Schedule", icon: "schedule", make: scheduleScreen, needs: "game", isWide: true, rest: 500 },
  { name: "History", icon: "history", make: historyScreen, needs: "game", rest: 250 },
  { name: "Memory", icon: "memory", make: memoryScreen, needs: "game", isWide: true, rest: 1000 },
  { name: "Network", icon: "plug", make: networkScreen, needs: "network", isWide: true, rest: 1000 },
];

const REST_MS = 200;

export class Workspace {
  /** @type {QueryBar | null} */
  bar = null;
  /** @type {Tab[]} */
  #tabs = [];
  /** @type {Tab | undefined} */
  #tab;
  /** @type {Map<Tab, Screen>} */
  #screens = new Map();
  #panel = entityPanel();
  #nav = el("nav", { ariaLabel: "Screens" });
  #problem = el("div", { className: "notice bad", role: "alert" });
  #panelProblem = el("div", { className: "notice bad", role: "alert" });
  #main = el("main", {}, this.#problem);
  #side = el("div", "side");
  element = el(
    "div",
    { className: "workspace", hidden: true },
    progressBar,
    this.#nav,
    this.#main,
    this.#side,
  );

  constructor() {
    const refreshScreen = oneAtATime(() => report(this.#screen, this.#problem));
    const refreshPanel = oneAtATime(() =>
      report(this.#tab?.isWide ? undefined : this.#panel, this.#panelProblem),
    );
    const refresh = () => {
      this.#screen?.draw?.();
      refreshPanel();
      refreshScreen();
    };
    on("world", () => {
      closeDialogs();
      this.#build();
      // Until the status has been shown, the workspace may be out of reach.
      setTimeout(() => document.activeElement === document.body && this.focusScreen());
      refresh();
    });
    on("change", refresh);
    keepSelection();
    addEventListener("hashchange", () => {
      this.#show();
      if (this.bar) writeAddress();
      refresh();
    });
    forever(refreshScreen, () => this.#tab?.rest ?? REST_MS);
    forever(refreshPanel, () => REST_MS);
  }

  /** @param {number} index */
  open(index) {
    if (this.#tabs[index]) location.hash = this.#tabs[index].name.toLowerCase();
  }

  /** Moves to a screen that has the query bar, unless this is one. */
  openQuery() {
    if (this.#tab?.hasQuery) return;
    location.hash = "entities";
    this.#show();
  }

  focusSearch() {
    if (!this.#screen?.element.querySelector(".search")) this.openQuery();
    /** @type {HTMLInputElement | null} */ (
      this.#main.querySelector(":not([hidden]) > * > .search input")
    )?.select();
  }

  focusScreen() {
    /** @type {HTMLElement | null | undefined} */ (
      this.#screen?.element.querySelector("[tabindex='0']")
    )?.focus();
  }

  focusPanel() {
    /** @type {HTMLElement | null} */ (this.#panel.element.querySelector("input, textarea, select"))?.focus();
  }

  get #screen() {
    return this.#tab && this.#screens.get(this.#tab);
  }

  #build() {
    const has = {
      game: !isFile(),
      "two files": session.status?.files.length === 2,
      tables: session.schema.tables.length > 0,
      network: session.status?.game?.networked,
    };
    this.#tabs = TABS.filter(({ needs }) => !needs || has[needs]);
    // The comparison does not depend on which file is shown, and keeps its place.
    for (const [tab, screen] of this.#screens) {
      if (tab.needs === "two files") continue;
      screen.element.remove();
      this.#screens.delete(tab);
    }
    this.#tab = undefined;
    this.bar?.element.remove();
    this.#panel = entityPanel();
    this.bar = queryBar();
    document.body.classList.toggle("file", isFile());
    const links = this.#tabs.map(({ name, icon: picture }, index) =>
      el("a", { href: `#${name.toLowerCase()}`, title: `${name} (${index + 1})` }, icon(picture), name),
    );
    fill(this.#nav, links);
    this.#main.prepend(this.bar.element);
    fill(this.#side, [this.#panelProblem, this.#panel.element]);
    this.element.hidden = false;
    this.#show();
  }

  #show() {
    const tab = this.#tabs.find(({ name }) => name.toLowerCase() === screenName()) ?? this.#tabs[0];
    if (!this.bar || tab === this.#tab) return;
    this.#tab = tab;
    if (!this.#screen) {
      const screen = tab.make(this.bar);
      this.#screens.set(tab, screen);
      this.#main.append(screen.element);
    }
    for (const [each, screen] of this.#screens) screen.element.hidden = each !== tab;
    [...this.#nav.children].forEach(
      (link, index) => (link.ariaCurrent = this.#tabs[index] === tab ? "page" : null),
    );
    this.bar.element.hidden = !tab.hasQuery;
    this.element.classList.toggle("wide", tab.isWide === true);
    this.#problem.textContent = "";
    this.focusScreen();
  }
}

/**
 * Refreshes a part of the page, and says why if that is refused.
 * @param {{refresh: () => Promise<void>} | undefined} part
 * @param {HTMLElement} problem
 */
async function report(part, problem) {
  if (!isReadable()) return;
  try {
    if (part) await withProgress(part.refresh());
    setText(problem, "");
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (!isPassing(error)) setText(problem, error.message);
  }
}
