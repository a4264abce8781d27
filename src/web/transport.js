// Talks to the server, one request at a time.

/** @typedef {{blob: Blob, milliseconds: number, serverTiming: string | null}} Answer */

/** A request that the server refused, or that never reached it (status 0). */
class Failure extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

class Transport {
  /** Kept in memory alone. */
  token = "";
  /** @type {(sent: number, total: number) => void} */
  onUpload = () => {};
  /** @type {XMLHttpRequest | null} */
  #current = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * Rejects with a Failure, or with an AbortError after `abort`.
   * @param {Drawing} drawing
   */
  send(drawing) {
    const answer = this.#queue.then(() => this.#exchange(drawing));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  abort() {
    this.#current?.abort();
  }

  /**
   * XMLHttpRequest, because fetch cannot report an upload's progress.
   * @param {Drawing} drawing
   * @returns {Promise<Answer>}
   */
  async #exchange(drawing) {
    const request = (this.#current = new XMLHttpRequest());
    const body = bodyOf(drawing.source);
    request.open(body === null ? "GET" : "POST", urlOf(drawing));
    request.responseType = "blob";
    if (this.token) request.setRequestHeader("Authorization", `Bearer ${this.token}`);
    request.upload.onprogress = (event) => this.onUpload(event.loaded, event.total);

    const start = performance.now();
    await new Promise((resolve, reject) => {
      request.onload = resolve;
      request.onabort = () => reject(new DOMException("A newer request took over", "AbortError"));
      request.onerror = () => {
        const cause = "file" in drawing.source ? ", or the file has changed since you chose it" : "";
        reject(new Failure(0, `The server cannot be reached${cause}.`));
      };
      request.send(body);
    });
    if (request.status !== 200) throw new Failure(request.status, await complaintOf(request));
    return {
      blob: request.response,
      milliseconds: performance.now() - start,
      serverTiming: request.getResponseHeader("Server-Timing"),
    };
  }
}

/**
 * The service explains itself in problem+json; a proxy in front of it does not.
 * @param {XMLHttpRequest} request
 * @returns {Promise<string>}
 */
async function complaintOf(request) {
  if (request.response?.type !== "application/problem+json")
    return `The server answered ${request.status} ${request.statusText}`;
  return `Cannot draw this: ${JSON.parse(await request.response.text()).detail}`;
}
