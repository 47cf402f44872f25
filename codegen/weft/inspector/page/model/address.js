/** Keeps what the user has chosen in the address, after the screen's name, so that a page reload keeps it. */

const [, given = ""] = location.hash.split("?");

/** @type {Map<string, object>} */
const kept = new Map();

/**
 * @param {string} name
 * @returns {Record<string, unknown>} what the address held when the page was loaded
 */
function recalled(name) {
  try {
    return { ...JSON.parse(new URLSearchParams(given).get(name) ?? "{}") };
  } catch {
    return {}; // it was cut short, or typed over
  }
}

/**
 * @template {object} State
 * @param {string} name
 * @param {State} state is filled from the address now, and written to it from now on
 * @returns {State}
 */
export function keep(name, state) {
  kept.set(name, state);
  const isAlike = (/** @type {unknown} */ a, /** @type {unknown} */ b) =>
    (a ?? b)?.constructor === b?.constructor;
  const alike = Object.entries(recalled(name)).filter(([key, value]) =>
    isAlike(Reflect.get(state, key), value),
  );
  return Object.assign(state, Object.fromEntries(alike));
}

export const screenName = () => location.hash.slice(1).split("?")[0];

export function writeAddress() {
  const parts = new URLSearchParams([...kept].map(([name, state]) => [name, JSON.stringify(state)]));
  const hash = `#${screenName()}?${parts}`;
  if (hash !== location.hash) window.history.replaceState(null, "", hash);
}
