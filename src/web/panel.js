// The controls, and the options that they stand for.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`The page has no ${type.name} #${id}`);
}

const panel = element("panel", HTMLFormElement);
const darkMode = matchMedia("(prefers-color-scheme: dark)");

/** The service's own defaults, which need no place in a URL. */
const DEFAULT_COLOURS = { stroke: "#111111", background: "#ffffff" };
const DARK_COLOURS = { stroke: "#e8eaef", background: "#171a21" };

/** @param {string} name */
function control(name) {
  return /** @type {HTMLInputElement} */ (panel.elements.namedItem(name));
}

/** Ink and paper follow the system's theme, as a pair, until the user picks either. */
let coloursPicked = false;

function followTheme() {
  if (coloursPicked) return;
  // A page is for printing, so it is white in any theme.
  const colours = darkMode.matches && !control("page").value ? DARK_COLOURS : DEFAULT_COLOURS;
  for (const [name, colour] of Object.entries(colours)) control(name).value = colour;
}

/** Brings up to date all that depends on the controls' values. */
function refreshPanel() {
  followTheme();
  for (const part of panel.querySelectorAll("[data-source]"))
    part.toggleAttribute("hidden", part.getAttribute("data-source") !== control("source").value);
  element("crease-value", HTMLOutputElement).value = `${control("crease").value}°`;
  element("weight-value", HTMLOutputElement).value = `${control("weight").value}×`;
}

/**
 * @param {Output} output
 * @param {number} density pixels of the picture to one of the page
 */
function panelOptions(output, density) {
  /** @type {Record<string, string>} */
  const options = {};
  for (const name of ["view", "projection", "up", "lines", "hidden", "page"])
    if (control(name).value) options[name] = control(name).value;
  if (control("crease").value !== control("crease").defaultValue)
    options.crease = `${control("crease").value}deg`;

  const weight = control("weight").valueAsNumber * density;
  const millimetres = 0.35; // the default width on a page
  if (weight !== 1) options.stroke_width = `${+(weight * (options.page ? millimetres : 1)).toFixed(3)}`;

  for (const [name, usual] of Object.entries(DEFAULT_COLOURS))
    if (control(name).value !== usual) options[name] = control(name).value.slice(1);
  if (control("transparent").checked) options.background = "none";
  if (control("shaded").checked && output === "png") options.fill = control("fill").value.slice(1);
  return options;
}
