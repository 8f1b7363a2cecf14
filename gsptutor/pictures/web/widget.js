// A figure as a Jupyter widget: frames in from the kernel, events out. See canvas.py.
import { Figure } from "./figure.js";
import { patched } from "./patch.js";

/** After this many milliseconds without an answer, a message counts as lost. */
const PATIENCE = 10_000;

/** A Source that keeps in step with Python. */
class Kernel {
  /**
   * @param {object} model
   * @param {HTMLElement} element
   */
  constructor(model, element) {
    const { serial, patch } = model.get("_whole");
    Object.assign(this, { model, serial, whole: patch, waiting: [], awaited: null });
    this.frame = patched(undefined, patch);
    this.figure = new Figure(element, this);
    model.on("change:_change", () => this.receive(model.get("_change")));
    model.on("msg:custom", ({ code, file }, [bytes]) => {
      if (!this.hasAsked) return; // Another view of the same figure did.
      if (code) this.figure.tools.copy(code);
      if (file) this.figure.tools.download(file, bytes);
      this.hasAsked = false;
    });
    model.send({ serial });
  }

  /** @returns {boolean} */
  get isBehind() {
    return Boolean(this.awaited || this.frame.behind);
  }

  /** @param {{serial: number, whole: boolean, patch: object}} change */
  receive({ serial, whole, patch }) {
    if (!whole && serial !== this.serial + 1) return this.model.send({ serial: this.serial });
    this.serial = serial;
    this.frame = patched(whole ? undefined : this.frame, patch);
    // The model is what JupyterLab saves as the widget's state, so it follows too.
    this.whole = patched(whole ? undefined : this.whole, patch, ($) => ({ $ }));
    Object.assign(this.model.get("_whole"), { serial, patch: this.whole });
    if (this.frame.seen === this.awaited) this.flush();
    this.figure.redraw();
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
    this.hasAsked ||= ["code", "save"].includes(event.tool);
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

/**
 * @param {{model: object, el: HTMLElement}} context
 * @returns {() => void} What removes the figure.
 */
export function render({ model, el }) {
  const { figure } = new Kernel(model, el);
  return () => figure.remove();
}
