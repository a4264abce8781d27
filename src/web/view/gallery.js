// The examples, each one click away.
import { setWork } from "../state/store.js";
import { element } from "./dom.js";
/** @import { Work } from "../state/work.js" */

/** @type {Record<string, Work>} by the value of their buttons */
const EXAMPLES = {
  lesson: { source: { kind: "shape", name: "cube" }, query: { labels: "index", axes: "2", hidden: "dash" } },
  part: { source: { kind: "example", name: "bracket.stl" }, query: { outline_width: "2" } },
  sheet: { source: { kind: "example", name: "bracket.stl" }, query: { views: "auto", title: "Bracket" } },
  assembly: {
    source: { kind: "example", name: "bracket.stl" },
    query: { view: "iso", explode: "1", balloons: "true" },
  },
  plot: {
    source: { kind: "shape", name: "torus" },
    query: { page: "a5-landscape", d: "fit", lines: "feature", hatch: "1.2" },
  },
};

/** @param {() => void} onOpen */
export function watchGallery(onOpen) {
  for (const choice of element("gallery").querySelectorAll("button")) {
    choice.onclick = () => {
      setWork(EXAMPLES[choice.value]);
      onOpen();
    };
  }
}
