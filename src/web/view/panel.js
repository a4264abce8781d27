// Builds the panel from the controls, and keeps it showing the scene.
import { ownedBy } from "../controls/control.js";
import { CONTROL_GROUPS } from "../controls/groups.js";
import { slider, swatch } from "../controls/widgets.js";
import { without } from "../state/options.js";
import { changeOptions } from "../state/store.js";
import { button, element, make, setList } from "./dom.js";
/** @import { Control } from "../controls/control.js" */
/** @import { Options } from "../state/options.js" */
/** @import { Scene } from "../state/scene.js" */

/**
 * @param {() => Scene} currentScene
 */
export function makePanel(currentScene) {
  /** @param {Control} control */
  const mount = (control) => {
    const widget = control.widget(control, (value) => {
      if (value !== null) {
        const changes = control.set?.(value, currentScene()) ?? { [control.name]: value };
        changeOptions(changes, [slider, swatch].includes(control.widget) ? control.name : "");
      }
      show();
    });
    return { control, widget };
  };

  const groups = Object.entries(CONTROL_GROUPS).map(([heading, controls]) => {
    const members = controls.map(mount);
    const rows = make("div", {}, ...members.map(({ widget }) => widget.row));
    return { heading, members, box: make("details", {}, make("summary", {}, heading), rows) };
  });
  element("controls").append(...groups.map(({ box }) => box));

  function show() {
    const scene = currentScene();
    const covered = [];
    for (const { members, box } of groups) {
      for (const { control, widget } of members) {
        widget.row.hidden = control.when !== undefined && !control.when(scene);
        if (widget.row.hidden) continue;
        widget.show((control.get ? control.get(scene) : scene.settings[control.name]) ?? "", scene);
        covered.push(...ownedBy(control));
      }
      box.hidden = members.every(({ widget }) => widget.row.hidden);
    }
    showOtherOptions(scene.model ? without(scene.options, covered) : {});
  }

  /** @param {string[]} [headings] to open; else the first, and those whose options are set */
  function unfold(headings) {
    const { options } = currentScene();
    groups.forEach(({ heading, members, box }, i) => {
      const inUse = members.some(({ control }) => ownedBy(control).some((name) => options[name]));
      box.open = headings ? headings.includes(heading) : i === 0 || inUse;
    });
  }

  /** @param {string} heading */
  function open(heading) {
    for (const group of groups) group.box.open ||= group.heading === heading;
  }

  return { show, unfold, open };
}

/**
 * An address can hold any of the API's options. None may act unseen.
 * @param {Options} options
 */
function showOtherOptions(options) {
  const entries = Object.entries(options);
  element("others").hidden = entries.length === 0;
  setList(element("other-list"), entries, ([name, value]) => {
    const remove = button("Remove", () => changeOptions({ [name]: "" }));
    remove.ariaLabel = `Remove ${name}`;
    return make("li", {}, make("code", {}, `${name}=${value}`), remove);
  });
}
