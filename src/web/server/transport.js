// One exchange with the server: its token, its progress, and the ways in which it fails.

/**
 * @typedef {{signal: AbortSignal, onUpload?: (sent: number, total: number) => void}} Task
 * @typedef {{blob: Blob, milliseconds: number, serverTiming: string}} Answer
 */

export class Failure extends Error {
  /**
   * @param {number | "unreachable" | "silent" | "cancelled" | "no file" | "unreadable"} reason
   *   the status, if the server answered
   * @param {string} detail
   * @param {string} field the option at fault
   */
  constructor(reason, detail = "", field = "") {
    super(detail);
    this.reason = reason;
    this.field = field;
  }
}

/** The token is kept in memory alone. `ask` resolves to whether the user gave a new one. */
export const access = { token: "", ask: async () => false };

/** Enough for the server's default time in the queue and at work. A slow server earns more. */
let patienceSeconds = 60;

/**
 * The service explains itself in problem+json; a proxy in front of it does not.
 * @param {XMLHttpRequest} request
 */
async function refusalOf({ status, response }) {
  const problem = response?.type === "application/problem+json" && (await response.text());
  const { detail, field } = problem ? JSON.parse(problem) : { detail: "", field: "" };
  return new Failure(status, detail, field);
}

/**
 * XMLHttpRequest, because fetch cannot report an upload's progress.
 * @param {string} url
 * @param {XMLHttpRequestBodyInit | null} body
 * @param {Task} task
 * @param {string} token
 * @returns {Promise<Answer>}
 */
export async function exchange(url, body, { signal, onUpload }, token) {
  const request = new XMLHttpRequest();
  request.open(body === null ? "GET" : "POST", url);
  request.responseType = "blob";
  if (token) request.setRequestHeader("Authorization", `Bearer ${token}`);
  const start = performance.now();
  const ended = new AbortController();
  let watchdog = 0;
  try {
    await new Promise((resolve, reject) => {
      const giveUp = () => {
        reject(new Failure("silent", `${patienceSeconds} seconds`));
        patienceSeconds *= 2;
      };
      const keepWaiting = () => {
        clearTimeout(watchdog);
        watchdog = setTimeout(giveUp, patienceSeconds * 1000);
      };
      signal.throwIfAborted();
      signal.addEventListener("abort", () => reject(signal.reason), { signal: ended.signal });
      request.onload = resolve;
      request.onerror = () => reject(new Failure("unreachable"));
      request.onloadstart = request.onprogress = keepWaiting;
      request.upload.onprogress = ({ loaded, total }) => {
        keepWaiting();
        onUpload?.(loaded, total);
      };
      request.send(body);
    });
  } catch (error) {
    request.abort();
    throw error;
  } finally {
    ended.abort();
    clearTimeout(watchdog);
  }
  if (request.status >= 300) throw await refusalOf(request);
  const serverTiming = request.getResponseHeader("Server-Timing") ?? "";
  return { blob: request.response, milliseconds: performance.now() - start, serverTiming };
}

/**
 * @param {unknown} error
 * @param {Failure["reason"][]} reasons
 * @returns {error is Failure}
 */
export function failedWith(error, ...reasons) {
  return error instanceof Failure && reasons.includes(error.reason);
}

/**
 * An exchange that waits for a token if it needs one, and then goes on.
 * @param {string} url
 * @param {XMLHttpRequestBodyInit | null} body
 * @param {Task} task
 */
export async function send(url, body, task) {
  for (;;) {
    const { token } = access;
    try {
      return await exchange(url, body, task, token);
    } catch (error) {
      if (!failedWith(error, 401) || (token === access.token && !(await access.ask()))) throw error;
    }
  }
}
