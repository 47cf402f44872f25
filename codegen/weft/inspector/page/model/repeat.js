/** Keeps requests from piling up. */

/**
 * @param {() => Promise<unknown>} task
 * @returns {() => Promise<void>} runs the task; calls made while it runs share one more run after it
 */
export function oneAtATime(task) {
  /** @type {Promise<void> | null} */
  let running = null;
  let again = false;

  async function run() {
    try {
      do {
        again = false;
        await task();
      } while (again);
    } finally {
      running = null;
    }
  }

  return () => {
    again = true;
    // Started later, so that `running` is set if the task itself asks for another run.
    running ??= Promise.resolve().then(run);
    return running;
  };
}

/**
 * Runs the task for as long as the page is open, with a rest after each run. A hidden tab asks for nothing.
 * @param {() => Promise<unknown>} task
 * @param {() => number} rest in milliseconds
 */
export async function forever(task, rest) {
  for (;;) {
    if (!document.hidden) await task().catch(reportError);
    await new Promise((resolve) => setTimeout(resolve, rest()));
  }
}
