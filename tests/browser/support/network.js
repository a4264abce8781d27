// The network between the browser and the service: it notes each request, and can hold some back.
// It is a proxy, so that it works alike in every browser.
const { once } = require("node:events");
const http = require("node:http");
const { pipeline } = require("node:stream");
const { buffer } = require("node:stream/consumers");

exports.Network = class {
  /** Each as `METHOD /path?query`. */
  requests = [];
  /** Those that wait for `release`. */
  held = [];
  /** A path under which the service is mounted. */
  prefix = "";
  #holding = null;
  #server = http.createServer((request, response) => this.#receive(request, response));

  async start(port) {
    this.port = port;
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.origin = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  stop() {
    this.#server.close().closeAllConnections();
  }

  hold(pattern) {
    this.#holding = pattern;
  }

  release() {
    this.#holding = null;
    for (const forward of this.held.splice(0)) forward();
  }

  count(pattern) {
    return this.requests.filter((line) => pattern.test(line)).length;
  }

  #receive(request, response) {
    const { method, url, headers } = request;
    this.requests.push(`${method} ${url}`);
    if (!url.startsWith(`${this.prefix}/`)) return void response.writeHead(404).end();
    // The whole body comes first. After an early refusal, Node would close the connection while the
    // browser still sends, and the browser would then lose the answer.
    const forward = async () => {
      const body = await buffer(request).catch(() => null);
      if (!body || response.destroyed) return;
      const path = url.slice(this.prefix.length);
      const onward = http.request(
        { host: "127.0.0.1", port: this.port, method, path, headers },
        (answer) => {
          if (response.destroyed) return void answer.destroy();
          response.writeHead(answer.statusCode, answer.headers);
          pipeline(answer, response, () => {});
        },
      );
      onward.on("error", () => response.headersSent || response.destroy()).end(body);
    };
    if (this.#holding?.test(`${method} ${url}`)) this.held.push(forward);
    else forward();
  }
};
