// The list of parts, each of which can be hidden or highlighted.
import { matching, patternOf, showing, shownParts } from "../state/parts.js";
import { changeOptions } from "../state/store.js";
import { button, make, setList, setText } from "../view/dom.js";
/** @import { MakeWidget } from "./widgets.js" */

/** A scan can have thousands of loose pieces. The search finds the rest. */
const MOST_PART_ROWS = 200;
const FEW_PARTS = 8;

/**
 * @param {string[]} names
 * @param {string} name
 */
function toggled(names, name) {
  return names.includes(name) ? names.filter((other) => other !== name) : [...names, name];
}

/** @type {MakeWidget} */
export function partList(_, report) {
  /** @type {{names: string[], shown: string[], marked: string[]}} */
  let parts = { names: [], shown: [], marked: [] };

  /**
   * @param {string[]} shown
   * @param {string[]} marked
   */
  const change = (shown, marked) => {
    const highlight = patternOf(marked.filter((name) => shown.includes(name)));
    changeOptions({ ...showing(parts.names, shown), highlight });
  };

  /** @param {{name: string, count: number}} part */
  const partRow = ({ name, count }) => {
    const box = make("input", { type: "checkbox", name: "part", value: name });
    box.onchange = () => change(toggled(parts.shown, name), parts.marked);
    const mark = button("Highlight", () => change(parts.shown, toggled(parts.marked, name)));
    mark.ariaLabel = `Highlight ${name}`;
    return make(
      "li",
      {},
      make(
        "label",
        { className: "toggle" },
        box,
        make("span", { title: name }, name),
        count > 1 ? make("small", {}, `×${count}`) : "",
      ),
      mark,
    );
  };

  const search = make("input", {
    type: "search",
    placeholder: "Find a part",
    ariaLabel: "Find a part",
  });
  search.oninput = () => report(null);
  const list = make("ul", { id: "parts", ariaLabel: "Parts" });
  const summary = make("small");
  const showAll = button("Show all", () => change(parts.names, parts.marked));
  return {
    row: make("div", { className: "parts" }, search, list, make("div", {}, summary, showAll)),
    show(_, { model, options }) {
      const counts = new Map();
      for (const { name } of model?.parts ?? []) counts.set(name, (counts.get(name) ?? 0) + 1);
      const names = [...counts.keys()];
      const shown = shownParts(names, options);
      parts = { names, shown, marked: matching(names, options.highlight) };
      search.hidden = names.length <= FEW_PARTS;
      const sought = search.hidden ? "" : search.value.toLowerCase();
      const found = names.filter((name) => name.toLowerCase().includes(sought));
      const rows = found
        .slice(0, MOST_PART_ROWS)
        .map((name) => ({ name, count: counts.get(name) }));
      setList(list, rows, partRow);
      const marks = list.querySelectorAll("button");
      list.querySelectorAll("input").forEach((box, i) => {
        box.checked = shown.includes(box.value);
        box.disabled = box.checked && shown.length === 1; // something must be left to draw
        marks[i].disabled = !box.checked;
        marks[i].ariaPressed = String(parts.marked.includes(box.value));
      });
      const cut = found.length > MOST_PART_ROWS ? `; the first ${MOST_PART_ROWS} are listed` : "";
      setText(summary, `${shown.length} of ${names.length} shown${cut}`);
      showAll.hidden = shown.length === names.length;
    },
  };
}
