// Finds and makes elements. Text only ever goes in as text.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (found instanceof (type ?? HTMLElement)) return /** @type {T} */ (found);
  throw new Error(`The page has no such element as #${id}`);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties).append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export function button(label, onclick) {
  return make("button", { type: "button", onclick }, label);
}

/**
 * Leaves text that is right as it is, so that it stays selected and is not read out again.
 * @param {HTMLElement} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @type {WeakMap<HTMLElement, string>} */
const listed = new WeakMap();

/**
 * Makes the children anew only when the items differ, so that the focus stays where it is.
 * @template Item
 * @param {HTMLElement} parent
 * @param {Item[]} items
 * @param {(item: Item) => Node} makeChild
 */
export function setList(parent, items, makeChild) {
  const key = JSON.stringify(items);
  if (listed.get(parent) !== key) parent.replaceChildren(...items.map(makeChild));
  listed.set(parent, key);
}

/**
 * A value from the address may be none of the choices, and is then added to them.
 * @param {HTMLSelectElement} select
 * @param {string[][]} choices each a value and its label
 * @param {string} value
 */
export function setChoices(select, choices, value) {
  const all = choices.some(([known]) => known === value) ? choices : [...choices, [value, value]];
  setList(select, all, ([known, label]) => new Option(label, known));
  select.value = value;
}
