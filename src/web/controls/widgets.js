// The kinds of control. None keeps a value of its own: each shows the scene's, and reports input.
import { clamp, numberIn, significant } from "../state/numbers.js";
import { make, setChoices, setList, setText } from "../view/dom.js";
/** @import { Scene } from "../state/scene.js" */
/** @import { Control } from "./control.js" */

/**
 * `report` takes a new value, or null to have the scene shown again.
 * @typedef {{row: HTMLElement, show: (value: string, scene: Scene) => void}} Widget
 * @typedef {(control: Control, report: (value: string | null) => void) => Widget} MakeWidget
 */

/** A finger that has gone this far sideways is not scrolling. */
const SLIDE_PX = 8;

/**
 * @param {Control} control
 * @param {HTMLElement} input
 */
function labelled({ label }, input) {
  return make("label", { className: "row" }, make("span", {}, label), input);
}

/**
 * What is being typed is left alone until the field is left.
 * @param {HTMLInputElement} field
 * @param {string} text
 */
function showInField(field, text) {
  if (!field.dataset.typing) field.value = text;
}

/**
 * @param {{name: string, ariaLabel?: string, placeholder?: string}} properties
 * @param {(value: string) => void} report
 */
function textField(properties, report) {
  const field = make("input", {
    type: "text",
    spellcheck: false,
    autocomplete: "off",
    ...properties,
  });
  field.oninput = () => (field.dataset.typing = "yes");
  field.onchange = field.onblur = () => {
    const { typing } = field.dataset;
    delete field.dataset.typing;
    if (typing) report(field.value);
  };
  return field;
}

/**
 * A browser moves a slider as soon as a finger lands on it, even to scroll. So a touch counts only
 * once it moves sideways, or ends as a tap.
 * @param {HTMLInputElement} range
 * @param {(value: string | null) => void} report
 */
function watchSliding(range, report) {
  /** @type {PointerEvent | null} */
  let undecided = null;
  let held = "";
  const decide = () => {
    if (undecided && held) report(held);
    undecided = null;
  };
  range.onpointerdown = (event) => {
    [undecided, held] = [event.pointerType === "touch" ? event : null, ""];
  };
  range.onpointermove = ({ x, y }) => {
    if (undecided && Math.abs(x - undecided.x) > Math.max(SLIDE_PX, Math.abs(y - undecided.y)))
      decide();
  };
  range.onpointerup = ({ y }) => {
    if (undecided && Math.abs(y - undecided.y) < SLIDE_PX) decide();
  };
  range.onkeydown = () => (undecided = null);
  range.oninput = () => {
    held = range.value;
    report(undecided ? null : held);
  };
}

/** @type {MakeWidget} */
export function slider(control, report) {
  const { name, label } = control;
  const range = make("input", { type: "range", name, id: `slider-${name}` });
  watchSliding(range, report);
  const typed = (/** @type {string} */ text) => {
    const value = text.trim().replace("°", "deg").replace(",", ".");
    report(numberIn(value) === undefined ? null : value);
  };
  const number = textField({ name: `${name}-number`, ariaLabel: `${label}, as a number` }, typed);
  const hint = make("small");
  const title = make("label", { htmlFor: range.id }, label);
  const row = make(
    "div",
    { className: "row slider" },
    make("span", {}, title, hint),
    range,
    number,
  );
  return {
    row,
    show(text, scene) {
      const value = numberIn(text) ?? NaN;
      showInField(number, Number.isNaN(value) ? "" : text);
      setText(hint, Number.isNaN(value) ? "" : (control.hint?.(value, scene) ?? ""));
      const [low, high, least = 0] = control.range?.(scene) ?? [];
      const step = Math.max(least, Number(`1e${Math.floor(Math.log10((high - low) / 100))}`));
      range.disabled = Number.isNaN(value + step);
      if (range.disabled) return;
      const whole = (/** @type {number} */ steps) => significant(steps * step, 12);
      range.step = String(step);
      range.min = whole(Math.ceil(low / step - 1e-6));
      range.max = whole(Math.floor(high / step + 1e-6));
      range.value = String(clamp(value, low, high));
    },
  };
}

/** @type {MakeWidget} */
export function menu(control, report) {
  const select = make("select", { name: control.name, onchange: () => report(select.value) });
  return {
    row: labelled(control, select),
    show: (value, scene) => setChoices(select, control.choices?.(scene) ?? [], value),
  };
}

/** @type {MakeWidget} */
export function segments(control, report) {
  const { name, label } = control;
  const group = make("div", { className: "segments", role: "radiogroup", ariaLabel: label });
  /** @param {string[]} choice */
  const segment = ([value, text]) =>
    make(
      "label",
      {},
      make("input", { type: "radio", name, value, onchange: () => report(value) }),
      text,
    );
  return {
    row: make("div", { className: "row" }, make("span", {}, label), group),
    show(value, scene) {
      setList(group, control.choices?.(scene) ?? [], segment);
      for (const radio of group.querySelectorAll("input")) radio.checked = radio.value === value;
    },
  };
}

/**
 * Its value is empty when it is off, and `true` when it has just been turned on.
 * @type {MakeWidget}
 */
export function toggle({ name, label }, report) {
  const box = make("input", {
    type: "checkbox",
    name,
    onchange: () => report(box.checked ? "true" : ""),
  });
  return {
    row: make("label", { className: "toggle" }, box, label),
    show: (value) => (box.checked = !["", "false", "0"].includes(value)),
  };
}

/** @type {MakeWidget} */
export function textBox(control, report) {
  const field = textField({ name: control.name, placeholder: control.example ?? "" }, report);
  return { row: labelled(control, field), show: (value) => showInField(field, value) };
}

/** @param {string} colour in any of the API's notations */
function hexOf(colour) {
  const canvas = make("canvas").getContext("2d");
  if (!canvas) return "#000000";
  canvas.fillStyle = /^[\da-f]+$/i.test(colour)
    ? `#${colour.slice(0, colour.length < 6 ? 3 : 6)}`
    : colour;
  return canvas.fillStyle.startsWith("#") ? canvas.fillStyle : "#000000";
}

/** @type {MakeWidget} */
export function swatch(control, report) {
  const input = make("input", { type: "color", name: control.name });
  input.oninput = () => report(input.value.slice(1));
  let shown = "";
  return {
    row: labelled(control, input),
    show(value) {
      if (value !== shown) input.value = hexOf((shown = value));
    },
  };
}
