// Tells of requests that take long enough to notice, and of those that fail.
import { labelOf } from "../controls/groups.js";
import { Failure, access } from "../server/transport.js";
import { sizeText } from "../state/numbers.js";
import { changeOptions } from "../state/store.js";
import { button, element, make, setText } from "./dom.js";
import { explain } from "./messages.js";
/** @import { Task } from "../server/transport.js" */
/** @import { Work } from "../state/work.js" */

const NOTICE_AFTER_MS = 400;

/**
 * @param {HTMLElement} place
 * @param {string} doing
 * @returns {Task & {abort: () => void, end: () => void}}
 */
export function beginTask(place, doing) {
  const controller = new AbortController();
  const abort = () => controller.abort(new Failure("cancelled"));
  const text = make("span", {}, doing);
  const bar = make("progress", { ariaLabel: doing });
  const notice = make("div", { className: "notice" }, bar, text, button("Cancel", abort));
  const timer = setTimeout(() => place.append(notice), NOTICE_AFTER_MS);
  return {
    signal: controller.signal,
    abort,
    onUpload(sent, total) {
      setText(text, sent < total ? `Uploading ${sizeText(sent)} of ${sizeText(total)}` : doing);
      if (sent < total) bar.value = sent / total;
      else bar.removeAttribute("value");
    },
    end() {
      clearTimeout(timer);
      notice.remove();
    },
  };
}

/**
 * The message for a failure, and a button for what can be done about it.
 * @param {unknown} error
 * @param {Work} work
 * @param {() => void} retry
 */
export function failureNodes(error, work, retry) {
  const { text, remedy } = explain(error, work);
  const field = error instanceof Failure ? error.field : "";
  const label = labelOf(field);
  const remedies = {
    retry: () => button("Retry", retry),
    token: () => button("Enter the token", async () => (await access.ask()) && retry()),
    file: () => button("Choose files", () => element("file").click()),
    option: () =>
      button(label ? `Reset ${label}` : "Remove it", () => changeOptions({ [field]: "" })),
  };
  return [make("p", {}, text), ...(remedy ? [remedies[remedy]()] : [])];
}
