// A request as a line for a POSIX shell.
import { namesOf } from "../state/work.js";
import { fileNameOf, isOnServer, urlOf } from "./request.js";
/** @import { Source } from "../state/work.js" */
/** @import { Drawing } from "./request.js" */

const LONGEST_INLINE_JSON = 2000;

/** @param {string} word */
function shellQuote(word) {
  return /^[\w@=./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * To curl, `-` is the standard input, and in a form `;` and `,` end a name that is not quoted.
 * @param {string} name
 * @param {boolean} inForm
 */
function fileArgument(name, inForm) {
  const path = name === "-" ? "./-" : name;
  if (!inForm) return `@${path}`;
  return `file=@${/[;,"\\\s]/.test(path) ? `"${path.replace(/["\\]/g, "\\$&")}"` : path}`;
}

/** @param {Source} source */
function inlineJson(source) {
  const text = source.kind === "json" ? source.text.trim() : "";
  if (text.length > LONGEST_INLINE_JSON || !text.startsWith("{")) return "";
  return text.replace(/\s*\n\s*/g, " ");
}

/**
 * Whether the command reads a file that only the page has.
 * @param {Source} source
 */
export function needsSaving(source) {
  return source.kind === "example" || (source.kind === "json" && !inlineJson(source));
}

/** @param {Source} source */
function bodyArguments(source) {
  const names = isOnServer(source) ? [] : namesOf(source);
  if (names.length === 1)
    return ["--data-binary", inlineJson(source) || fileArgument(names[0], false)];
  return names.flatMap((name) => ["-F", fileArgument(name, true)]);
}

/**
 * @param {Drawing} drawing
 * @param {boolean} needsToken which itself is never shown
 */
export function commandOf(drawing, needsToken) {
  const words = [...bodyArguments(drawing.source), urlOf(drawing), "-o", fileNameOf(drawing)];
  const token = needsToken ? ['-H "Authorization: Bearer $WIREFRAME_TOKEN"'] : [];
  return ["curl --fail", ...token, ...words.map(shellQuote)].join(" ");
}
