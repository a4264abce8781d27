// The examples, each one click away.
import { setWork } from "../state/store.js";
import { element } from "./dom.js";
/** @import { Work } from "../state/work.js" */

/** @type {Record<string, Work & {headings: string[]}>} by the value of their buttons */
const EXAMPLES = {
  lesson: {
    source: { kind: "shape", name: "cube" },
    query: { labels: "index", axes: "2", hidden: "dash" },
    headings: ["View", "Labels and spin"],
  },
  part: {
    source: { kind: "example", name: "bracket.stl" },
    query: { outline_width: "2" },
    headings: ["View"],
  },
  sheet: {
    source: { kind: "example", name: "bracket.stl" },
    query: { views: "auto", title: "Bracket" },
    headings: ["Sheet and paper"],
  },
  assembly: {
    source: { kind: "example", name: "pulley.3mf" },
    query: { view: "iso", explode: "1", balloons: "true", fill: "model" },
    headings: ["Parts and section"],
  },
  plot: {
    source: { kind: "shape", name: "torus" },
    query: { page: "a5-landscape", d: "fit", lines: "feature", hatch: "1.2" },
    headings: ["Shading", "Sheet and paper"],
  },
};

/** @param {(headings: string[]) => void} unfold shows the controls that an example is about */
export function watchGallery(unfold) {
  for (const choice of element("gallery").querySelectorAll("button")) {
    choice.onclick = () => {
      const { headings, ...work } = EXAMPLES[choice.value];
      setWork(work);
      unfold(headings);
    };
  }
}
