// A figure as a Jupyter widget: frames in from the kernel, events out. See canvas.py.
import { Figure } from "./figure.js";
import { patched } from "./patch.js";

/** After this many milliseconds without an answer, a message counts as lost. */
const PATIENCE = 10_000;

/** A Source that keeps in step with Python. */
class Kernel {
  /** @param {object} model */
  constructor(model) {
    Object.assign(this, { model, figures: new Set(), waiting: [], awaited: null });
    this.frame = patched(undefined, model.get("_whole").patch);
    model.on("change:_change", () => this.receive(model.get("_change")));
    model.on("msg:custom", ({ code, file }, [bytes]) => {
      if (this.asker && code) this.asker.tools.copy(code);
      if (this.asker && file) this.asker.tools.download(file, bytes);
      this.asker = null;
    });
    model.send({ serial: model.get("_whole").serial });
  }

  /** @returns {boolean} */
  get isBehind() {
    return Boolean(this.awaited || this.waiting.length || this.frame.behind);
  }

  /** @param {{serial: number, whole: boolean, patch: object}} change */
  receive({ serial, whole, patch }) {
    const kept = this.model.get("_whole");
    if (!whole && serial !== kept.serial + 1) return this.model.send({ serial: kept.serial });
    this.frame = patched(whole ? undefined : this.frame, patch);
    // The model is what JupyterLab saves as the widget's state, so it follows too.
    Object.assign(kept, { serial, patch: patched(whole ? {} : kept.patch, patch, ($) => ({ $ })) });
    if (this.frame.seen === this.awaited) this.flush();
    for (const figure of this.figures) figure.redraw();
  }

  /**
   * Only one message is under way at a time. Events wait behind it in their order, and a drag
   * replaces its own earlier events, so a slow function never works through stale values.
   * @param {object} event
   * @param {boolean} merges
   */
  send(event, merges) {
    const last = this.waiting.at(-1);
    const isSame = last && last.name === event.name && last.tool === event.tool;
    if (merges && isSame && event.goesOn !== false) event.goesOn = this.waiting.pop().goesOn;
    if (event.tool)
      this.asker = [...this.figures].find(({ root }) => root.matches(":focus-within, :hover"));
    this.waiting.push(event);
    if (!this.awaited) this.flush();
  }

  flush() {
    clearTimeout(this.timer);
    this.awaited = this.waiting.length ? String(Math.random()) : null;
    if (!this.awaited) return;
    this.model.send({ id: this.awaited, events: this.waiting.splice(0) });
    this.timer = setTimeout(() => this.flush(), PATIENCE);
  }
}

export default () => {
  let kernel;
  return {
    /** @param {{model: object}} context */
    initialize({ model }) {
      kernel = new Kernel(model);
    },

    /** @param {{el: HTMLElement}} context */
    render({ el }) {
      const figure = new Figure(el, kernel);
      kernel.figures.add(figure);
      return () => {
        kernel.figures.delete(figure);
        figure.remove();
      };
    },
  };
};
