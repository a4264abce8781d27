const { setTimeout: sleep } = require("node:timers/promises");

const PATIENCE_MS = 30_000;

/** Waits until `look` gives something, and returns that. */
exports.until = async (look, what) => {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(15)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${what}`);
};
