// The JSON editor: a text area with line numbers, and a mark where the server found a fault.
import { Failure } from "../server/transport.js";
import { membersOf } from "../state/members.js";
import { plainName } from "../state/options.js";
import { currentWork, setWork } from "../state/store.js";
import { withText } from "../state/work.js";
import { element, setText } from "./dom.js";
/** @import { Source } from "../state/work.js" */

const editor = element("json", HTMLTextAreaElement);
const gutter = element("gutter");
const faultMark = element("fault");

function followScroll() {
  element("editor").style.setProperty("--scrolled", `${editor.scrollTop}px`);
}

export function watchEditor() {
  editor.oninput = () => setWork(withText(currentWork(), editor.value), "json");
  editor.onscroll = followScroll;
}

/** @param {Source} source */
export function showEditor(source) {
  if (source.kind !== "json") return;
  if (editor.value !== source.text) editor.value = source.text;
  setText(
    gutter,
    editor.value
      .split("\n")
      .map((_, i) => i + 1)
      .join("\n"),
  );
}

/**
 * The server gives a place in the mesh, but only the name of an option.
 * @param {Failure} failure
 * @param {string} text
 * @returns {number[]} the line and the column, from 1, or nothing
 */
function placeOf({ message, field }, text) {
  const [, line, column] = message.match(/line (\d+), column (\d+)/) ?? [];
  if (line) return [Number(line), Number(column)];
  const member = membersOf(text).find(({ name }) => name === plainName(field));
  const lines = member ? text.slice(0, member.start).split("\n") : [];
  return member ? [lines.length, lines[lines.length - 1].length + 1] : [];
}

/**
 * @param {unknown} error
 * @param {Source} source
 * @returns {(() => void) | null} what puts the caret on the fault, if it has a place
 */
export function markFault(error, source) {
  const [line, column] =
    source.kind === "json" && error instanceof Failure ? placeOf(error, source.text) : [];
  faultMark.hidden = !line;
  editor.ariaInvalid = String(Boolean(line));
  if (!line) return null;
  faultMark.style.setProperty("--line", String(line));
  return () => {
    const lines = editor.value.split("\n");
    const offset = lines
      .slice(0, line - 1)
      .reduce((sum, { length }) => sum + length + 1, column - 1);
    editor.focus();
    editor.setSelectionRange(offset, offset + 1);
    editor.scrollTop = (editor.scrollHeight * (line - 1)) / lines.length - editor.clientHeight / 2;
  };
}
