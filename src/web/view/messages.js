// Says what went wrong and what to do next, in the page's words instead of the API's.
import { labelOf } from "../controls/groups.js";
import { sizeOf } from "../server/files.js";
import { Failure } from "../server/transport.js";
import { sizeText } from "../state/numbers.js";
import { namesOf, optionsOf } from "../state/work.js";
/** @import { Source, Work } from "../state/work.js" */

/** @typedef {{text: string, remedy?: "retry" | "token" | "file" | "option"}} Message */

/**
 * Advice for those who call the API, and what the page says in its place.
 * @type {[RegExp, string][]}
 */
const REWORDINGS = [
  [/\. It has no line breaks: if it was sent with curl.*/, ""],
  [/^the body is empty.*/, "it is empty"],
  [/^the (input|body)\b/, "it"],
  [/ \((three times )?(max-\w+|timeout|client_max_body_size|--[\w-]+)\)/g, ""],
  [/; lines=all draws no seams/, "; set Edges to “Every face's sides”"],
  [/; give target or center.*/, ""],
  [/; use lines=.*/, ""],
  [/.* cannot show (.*) \(U\+\w+\) in (.*); SVG in px.*/, "the lettering has no $1; change $2"],
  [/; give a larger rho, or a number for d/, "; raise rho"],
  [/ for d=orbit/, " to turn in"],
  [/(\w+) needs wireframe-step.*/, "this server lacks the add-on for $1; export it as STL or 3MF"],
  [/; ask for JSON to get/, "; download JSON for"],
  [
    /^buffers\[\d+\]: (.*); send that too, as another file or in a zip/,
    "$1; choose both files together",
  ],
];

/** @param {string} detail */
function reworded(detail) {
  const text = REWORDINGS.reduce((text, [pattern, words]) => text.replace(pattern, words), detail)
    .replace(/\b(\d{4,}) bytes/g, (_, bytes) => sizeText(Number(bytes)))
    .replace(/\b\d{4,}(?= (triangles|pixels|vertices|edges))/g, (count) =>
      Number(count).toLocaleString("en"),
    );
  return /[.?]$/.test(text) ? text : `${text}.`;
}

/**
 * @param {Failure} failure a refusal of the model itself
 * @param {Source} source
 */
function aboutModel({ reason, message }, source) {
  const name = source.kind === "json" ? "the JSON" : namesOf(source).join(", ");
  const bytes = sizeOf(source);
  if (reason === 404) return `This server has no ${source.kind} called “${name}”. Choose another.`;
  if (reason === 413) {
    const size = bytes === undefined ? "" : ` (${sizeText(bytes)})`;
    const limit = message.match(/(\d+) bytes/)?.[1];
    const taken = limit ? `, which takes up to ${sizeText(Number(limit))} once unpacked` : "";
    return `${name}${size} is too large for this server${taken}. Export it with fewer triangles.`;
  }
  const smaller = /pixels/.test(message)
    ? "Choose a smaller Size."
    : "Try a simpler model, or less shading.";
  const next = reason === 422 ? ` ${smaller}` : "";
  return `Cannot draw ${name}: ${reworded(message || `the server answered ${reason}`)}${next}`;
}

/**
 * @param {Failure} failure
 * @param {Work} work
 */
function aboutOption({ field, message }, work) {
  const label = labelOf(field);
  // Whoever typed the option knows it by its own name.
  const typed = work.source.kind === "json" && !(field in work.query);
  if (!label || typed) return `Cannot draw this: ${reworded(message)}`;
  const rest = message.startsWith(field) ? message.slice(field.length) : `: ${message}`;
  return reworded(label + rest);
}

/**
 * @param {unknown} error
 * @param {Work} work
 * @returns {Message}
 */
export function explain(error, work) {
  if (!(error instanceof Failure)) {
    reportError(error);
    return { text: "The page could not make sense of the server's answer.", remedy: "retry" };
  }
  const names = namesOf(work.source).join(", ");
  switch (error.reason) {
    case "cancelled":
      return { text: "Cancelled.", remedy: "retry" };
    case "unreachable":
    case 502:
      return { text: "The server cannot be reached. Check that it is running.", remedy: "retry" };
    case "silent":
      return { text: `The server has not answered for ${error.message}.`, remedy: "retry" };
    case 408:
    case 504:
      return { text: "The connection to the server is too slow just now.", remedy: "retry" };
    case 429:
    case 503:
      return { text: "The server is busy. Try again in a moment.", remedy: "retry" };
    case 401:
      return { text: "This server needs a token.", remedy: "token" };
    case 414:
    case 431:
      return { text: "These settings are too long for one request. Go back a step." };
    case "no file":
      if (!names) return { text: "Choose a model, or drop its files here.", remedy: "file" };
      return { text: `Choose ${names} to go on. Its settings are kept.`, remedy: "file" };
    case "unreadable":
      return {
        text: `${error.message} has changed, or is a folder. Choose the file again.`,
        remedy: "file",
      };
  }
  if (error.reason >= 500)
    return { text: `The server failed, with status ${error.reason}.`, remedy: "retry" };
  if (Object.hasOwn(optionsOf(work), error.field))
    return { text: aboutOption(error, work), remedy: "option" };
  return { text: aboutModel(error, work.source) };
}
