// Runs the real program on loopback, alone or as two replicas behind the shipped nginx.conf.
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const net = require("node:net");
const os = require("node:os");
const path = require("node:path");
const { createInterface } = require("node:readline");
const { until } = require("./until.js");

/** Resolves once the process has gone. */
function stopper(child) {
  const exited = once(child, "exit");
  return () => {
    child.kill();
    return exited;
  };
}

/** With these settings, and none of the caller's. */
async function startProgram(settings) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("WIREFRAME_"));
  const child = spawn(process.env.WIREFRAME, ["serve", "--host", "127.0.0.1", "--port", "0"], {
    env: { ...Object.fromEntries(inherited), ...settings },
  });
  const port = await new Promise((resolve, reject) => {
    for (const input of [child.stdout, child.stderr])
      createInterface({ input }).on("line", (line) => {
        const found = line.match(/http:\/\/127\.0\.0\.1:(\d+)/);
        if (found) resolve(Number(found[1]));
      });
    child.on("error", reject).on("exit", () => reject(new Error("the server did not start")));
  });
  return { port, stop: stopper(child) };
}

async function freePort() {
  const listener = net.createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

async function startBalanced(settings) {
  const replicas = await Promise.all([startProgram(settings), startProgram(settings)]);
  const port = await freePort();
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "wireframe-nginx-"));
  fs.chmodSync(folder, 0o755); // under root, the workers run as nobody
  const shipped = fs.readFileSync("docker/nginx.conf", "utf8");
  assert.ok(shipped.includes("listen 8080;"));
  fs.writeFileSync(
    `${folder}/nginx.conf`,
    shipped.replace("listen 8080;", `listen 127.0.0.1:${port};`),
  );
  const servers = replicas.map((replica) => `server 127.0.0.1:${replica.port} max_fails=0;\n`);
  fs.writeFileSync(`${folder}/replicas.conf`, servers.join(""));
  const flags = ["-p", folder, "-c", `${folder}/nginx.conf`, "-e", "stderr", "-g", "daemon off;"];
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const stopNginx = stopper(spawn("nginx", flags, { env, stdio: ["ignore", "ignore", "inherit"] }));
  await until(() => fs.existsSync(`${folder}/nginx.pid`), "nginx to listen");
  const stop = async () => {
    await Promise.all([stopNginx(), ...replicas.map((replica) => replica.stop())]);
    fs.rmSync(folder, { recursive: true, force: true });
  };
  return { port, stop };
}

exports.startService = process.env.THROUGH === "nginx" ? startBalanced : startProgram;
