/**
 * Wraps a task that reads and then paints, so that one run is under way at a time. Calls during a
 * run become a single further run: requests cannot pile up, and the last paint is the newest.
 * The task is given a function that tells whether a further run is already due.
 */
export function coalesce(task) {
  let running = false;
  let due = false;
  return async function run() {
    due = true;
    if (running) return;
    running = true;
    due = false;
    try {
      await task(() => due);
    } finally {
      running = false;
      if (due) run();
    }
  };
}
