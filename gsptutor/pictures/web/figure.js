// A whole figure: controls, panels, the caption and the tools.
import { Controls } from "./controls.js";
import { add, setText } from "./dom.js";
import { PanelView } from "./panel.js";
import { Tools } from "./tools.js";

/**
 * Where frames come from: the kernel, or the frames stored in an exported page.
 * @typedef {object} Source
 * @property {object} frame The latest.
 * @property {boolean} isBehind Whether the frame has yet to take in something that was sent.
 * @property {(event: object, merges: boolean) => void} send
 */

export class Figure {
  /**
   * @param {Element} parent
   * @param {Source} source
   */
  constructor(parent, source) {
    Object.assign(this, { source, views: [], cameras: new Map(), litNodes: [], request: 0 });
    this.root = add(parent, "div", "gsp-picture");
    add(this.root, "div", "gsp-note gsp-asleep").append("Run this cell to use the figure.");
    this.controls = new Controls(this);
    this.grid = add(this.root, "div", "gsp-grid");
    this.error = add(this.root, "div", "gsp-error", { role: "alert" });
    this.note = add(this.root, "div", "gsp-note", { role: "status" });
    this.caption = add(this.root, "div", "gsp-caption", { role: "status" });
    this.tools = new Tools(this);
    this.root.addEventListener("keydown", (event) => {
      const { key, shiftKey, target } = event;
      const isCommand = event.ctrlKey || event.metaKey;
      const isUndo = isCommand && key.toLowerCase() === "z" && target.type !== "text";
      if (isUndo) this.send({ tool: shiftKey ? "redo" : "undo" });
      // JupyterLab would take a slider's arrow keys, and letters that delete or move the cell.
      if (isUndo || !(isCommand || key === "Escape")) event.stopPropagation();
    });
    // No event says that a theme's style sheet has taken effect, so the colours are watched.
    this.watch = setInterval(() => {
      if (this.theme && this.theme.key !== this.readTheme().key) {
        this.theme = null;
        this.redraw();
      }
    }, 400);
    this.redraw();
  }

  /** @returns {object} */
  get frame() {
    return this.source.frame;
  }

  /** @returns {boolean} Whether what is painted answers all that the student has done. */
  get isCurrent() {
    return !this.source.isBehind && !this.request;
  }

  /**
   * @param {object} event
   * @param {boolean} merges Whether a later event of the same control makes it needless.
   */
  send(event, merges = false) {
    this.root.dataset.current = false;
    this.source.send(event, merges);
  }

  redraw = () => {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      this.draw();
    });
  };

  /** @param {number} number The panel to show alone, or to put back among the others. */
  enlarge(number) {
    this.alone = this.alone === number ? undefined : number;
    this.looked();
  }

  /** Tell Python of the zoom, so that the figures that it saves show the same. */
  looked() {
    const cameras = this.views.map(({ camera: { zoom, x, y } }) => [zoom, x, y]);
    this.send({ tool: "look", cameras, alone: this.alone }, true);
    this.redraw();
  }

  /** @returns {object} The part of a Stage that all panels share. */
  readTheme() {
    const { color, backgroundColor, fontFamily } = getComputedStyle(this.root);
    const colours = { ink: color || "#222222", paper: backgroundColor || "#ffffff" };
    const { shapes, sizing } = this.frame;
    const colour = (name) => colours[name] ?? name;
    return { shapes, sizing, colour, font: fontFamily, key: color + backgroundColor };
  }

  draw() {
    const { frame, root } = this;
    if (root.isConnected) this.theme ??= this.readTheme();
    if (this.zoomResets !== frame.zoom_resets) this.cameras.clear();
    this.zoomResets = frame.zoom_resets;
    root.classList.toggle("gsp-presenter", Boolean(frame.presenter));
    this.arrangePanels(frame);
    this.views.forEach((view, k) => view.draw(frame.panels[k], this.theme ?? this.readTheme()));
    this.controls.draw(Object.values(frame.controls ?? {}), this.source.isBehind);
    this.caption.setAttribute("aria-live", this.isPlaying ? "off" : "polite");
    for (const part of ["caption", "note", "error"]) setText(this[part], frame[part] ?? "");
    this.tools.draw(frame);
    root.dataset.current = !this.source.isBehind;
    root.dataset.busy = Boolean(frame.busy);
  }

  /** @param {object} frame */
  arrangePanels({ panels, layout: { grid, columns, rows, width, height } }) {
    const count = Object.keys(panels).length;
    if (count !== this.views.length) [this.alone, this.litNodes] = [undefined, []];
    while (this.views.length > count) this.views.pop().remove();
    while (this.views.length < count) this.views.push(new PanelView(this, this.views.length));
    const tracks = (shares) => shares.map((share) => `minmax(0, ${share}fr)`).join(" ");
    const areas = grid.map((row) => `"${row.map((number) => `p${number}`).join(" ")}"`).join(" ");
    const style = `--areas: ${areas}; --columns: ${tracks(columns)}; --rows: ${tracks(rows)};
      --width: ${width}px; --height: ${count ? height : 0}px`;
    if (style !== this.arrangement) this.root.style.cssText = this.arrangement = style;
    this.grid.classList.toggle("gsp-alone", this.alone !== undefined);
    this.grid.classList.toggle("gsp-wide", width > 700);
    for (const { element, enlarge, number } of this.views) {
      element.hidden = (this.alone ?? number) !== number;
      enlarge.setAttribute("aria-pressed", this.alone === number);
    }
  }

  remove() {
    clearInterval(this.watch);
    cancelAnimationFrame(this.request);
    for (const view of this.views) view.remove();
    this.root.remove();
  }
}
