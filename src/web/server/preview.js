// Keeps the picture, and the facts about it, in step with the state: one request at a time, and
// always for the latest work.
import { currentWork } from "../state/store.js";
import { identityOf, optionsOf } from "../state/work.js";
import { drawingOf, pictureType } from "./request.js";
import { askAboutModel, askAboutView, draw, modelQuestion } from "./service.js";
import { Failure } from "./transport.js";
/** @import { Facts } from "../state/scene.js" */
/** @import { Work } from "../state/work.js" */
/** @import { Answer, Task } from "./transport.js" */

/**
 * @typedef {object} Screen
 * @property {(answer: Answer, work: Work, signal: AbortSignal) => Promise<void>} showPicture
 * @property {() => void} clearPicture
 * @property {(error: unknown, work: Work) => void} showError or none, for null
 * @property {() => void} showFacts
 * @property {() => Task & {abort: () => void, end: () => void}} beginTask
 * @property {(busy: boolean) => void} showBusy
 */

export class Preview {
  /** @type {Facts} */
  facts = {};
  #screen;
  #identity = "";
  #modelQuestion = "";
  #stale = false;
  /** @type {ReturnType<Screen["beginTask"]> | null} */
  #task = null;

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  refresh() {
    const work = currentWork();
    if (identityOf(work.source) !== this.#identity) {
      // Nothing of the last model may be taken for this one's.
      this.#identity = identityOf(work.source);
      this.#modelQuestion = "";
      this.facts = {};
      this.#task?.abort();
      this.#screen.clearPicture();
      this.#screen.showError(null, work);
    }
    this.#stale = true;
    if (!this.#task) this.#catchUp();
  }

  async #catchUp() {
    this.#screen.showBusy(true);
    while (this.#stale) {
      this.#stale = false;
      const work = currentWork();
      const task = (this.#task = this.#screen.beginTask());
      try {
        await this.#drawFrame(work, task);
      } catch (error) {
        const current = identityOf(work.source) === this.#identity;
        // What was changed while the user waited is cancelled too.
        if (current && task.signal.aborted) this.#stale = false;
        if (current && !this.#stale) this.#screen.showError(error, work);
      }
      task.end();
    }
    this.#task = null;
    this.#screen.showBusy(false);
  }

  /**
   * @param {Work} work
   * @param {Task} task
   */
  async #drawFrame(work, task) {
    const answer = await draw(drawingOf(work, pictureType(work)), task).catch(async (error) => {
      // The controls that can put an option right depend on the model.
      if (error instanceof Failure && error.field)
        await this.#learnModel(work, task).catch(() => {});
      throw error;
    });
    await this.#screen.showPicture(answer, work, task.signal);
    this.#screen.showError(null, work);
    await this.#learnModel(work, task);
    // In the middle of a drag, the next picture matters more than the fitted d.
    if (optionsOf(work).views || (this.#stale && this.facts.view)) return;
    this.#learn({ view: await askAboutView(work, task) }, task);
  }

  /**
   * @param {Work} work
   * @param {Task} task
   */
  async #learnModel(work, task) {
    const question = JSON.stringify(modelQuestion(work));
    if (question === this.#modelQuestion) return;
    this.#learn({ model: await askAboutModel(work, task) }, task);
    this.#modelQuestion = question;
  }

  /**
   * @param {Facts} facts
   * @param {Task} task
   */
  #learn(facts, task) {
    task.signal.throwIfAborted();
    this.facts = { ...this.facts, ...facts };
    this.#screen.showFacts();
  }
}
