// All the controls, under their headings.
import { PART_CONTROLS } from "./assembly.js";
import { LESSON_CONTROLS } from "./lesson.js";
import { LINE_CONTROLS } from "./lines.js";
import { PAPER_CONTROLS, SHEET_CONTROLS } from "./paper.js";
import { SHADING_CONTROLS } from "./shading.js";
import { VIEW_CONTROLS } from "./viewpoint.js";

/** By their headings. Only the first is open at the start. */
export const CONTROL_GROUPS = {
  View: VIEW_CONTROLS,
  "Parts and section": PART_CONTROLS,
  Lines: LINE_CONTROLS,
  Shading: SHADING_CONTROLS,
  "Sheet and paper": [...SHEET_CONTROLS, ...PAPER_CONTROLS],
  "Labels and spin": LESSON_CONTROLS,
};

/**
 * What the page calls an option.
 * @param {string} option
 */
export function labelOf(option) {
  const all = Object.values(CONTROL_GROUPS).flat();
  return (all.find(({ name }) => name === option) ?? all.find(({ owns }) => owns?.includes(option)))
    ?.label;
}
