// Runs the real program for the browser tests.
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { createInterface } = require("node:readline");

/** Starts `wireframe serve` on a free port, with these settings and none of the caller's. */
exports.startServer = async (settings = {}) => {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("WIREFRAME_"));
  const server = spawn(process.env.WIREFRAME, ["serve", "--host", "127.0.0.1", "--port", "0"], {
    env: { ...Object.fromEntries(inherited), ...settings },
  });
  const exited = once(server, "exit");
  const origin = await new Promise((resolve, reject) => {
    for (const input of [server.stdout, server.stderr])
      createInterface({ input }).on("line", (line) => {
        const found = line.match(/http:\/\/127\.0\.0\.1:\d+/);
        if (found) resolve(found[0]);
      });
    exited.then(() => reject(new Error("the server did not start")), reject);
  });
  const stop = () => {
    server.kill();
    return exited;
  };
  return { origin, stop };
};
