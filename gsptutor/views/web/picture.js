// A whole scene: the main slider, the panels, the caption, and any error or progress.
import { add, setText } from "./dom.js";
import { PanelView } from "./panel.js";
import { Transport } from "./transport.js";

/**
 * How the student's actions reach Python. An exported page has none.
 * @typedef {object} Report
 * @property {(position: number) => void} seek
 * @property {(action: string, index: number, shift: boolean) => void} click
 * @property {(action: string, index: number, share: number) => void} drag
 * @property {() => void} stop
 */

export class Picture {
  /**
   * @param {Element} parent
   * @param {import("./film.js").Film} film
   * @param {Report} [report]
   */
  constructor(parent, film, report) {
    Object.assign(this, {
      film,
      report,
      views: new Map(),
      cameras: new Map(),
      litNodes: [],
      request: 0,
    });
    // The attribute keeps JupyterLab's shortcuts from taking the keys.
    this.root = add(parent, "div", "gsp-picture", { "data-lm-suppress-shortcuts": "true" });
    this.transport = new Transport(this.root, film, (position) => {
      film.change({ position });
      report?.seek(position);
    });
    const stage = add(this.root, "div", "gsp-stage");
    this.grid = add(stage, "div", "gsp-grid");
    this.error = add(this.root, "div", "gsp-error", { role: "alert" });
    this.caption = add(this.root, "div", "gsp-caption", { role: "status" });
    const foot = add(this.root, "div", "gsp-foot");
    this.hint = add(foot, "span", "gsp-hint");
    this.busy = add(foot, "span", "gsp-busy");
    this.task = add(this.busy, "span");
    this.progress = add(this.busy, "progress", "", { "aria-label": "Progress" });
    this.stop = add(this.busy, "button", "gsp-stop", { type: "button" });
    this.stop.append("Stop");
    this.stop.addEventListener("click", () => report.stop());
    // The colours have a brief transition, whose end tells us that the theme changed.
    this.root.addEventListener("transitionend", ({ target }) => {
      if (target !== this.root) return;
      this.theme = null;
      this.redraw();
    });
    film.addEventListener("change", this.redraw);
    this.redraw();
  }

  redraw = () => {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      this.draw();
    });
  };

  /**
   * @param {object} scene
   * @returns {object} The part of a Stage that all panels share.
   */
  readTheme({ shapes, sizing }) {
    const style = getComputedStyle(this.root);
    const colours = { ink: style.color || "#222222", paper: style.backgroundColor || "#ffffff" };
    const theme = {
      shapes,
      sizing,
      font: style.fontFamily,
      colour: (name) => colours[name] ?? name,
    };
    if (this.root.isConnected) this.theme = theme;
    return theme;
  }

  draw() {
    const { scene, live, error, busy, position } = this.film;
    const theme = this.theme ?? this.readTheme(scene);
    if (this.view !== live.reel.view) this.cameras.clear();
    this.view = live.reel.view;
    this.arrangePanels(scene);
    for (const [name, view] of this.views) view.draw(scene.panels[name], theme);
    this.transport.draw();
    this.caption.setAttribute("aria-live", this.transport.timer ? "off" : "polite");
    setText(this.caption, scene.caption);
    setText(this.hint, this.report ? scene.hint : "");
    setText(this.error, error);
    setText(this.task, busy[0] ?? "");
    this.busy.hidden = !busy.length;
    this.stop.hidden = busy.length < 2;
    if (busy[1]) this.progress.value = busy[1];
    else this.progress.removeAttribute("value");
    this.root.dataset.frame = this.film.ready ? position : "";
    this.root.dataset.version = live.reel.version;
    this.root.dataset.preloaded = this.film.frames.length >= live.reel.length;
  }

  /** @param {object} scene */
  arrangePanels({ panels, grid, columns, rows }) {
    const tracks = (shares) => shares.map((share) => `minmax(0, ${share}fr)`).join(" ");
    const areas = grid.map((row) => `"${row}"`).join(" ");
    const style = `--areas: ${areas}; --columns: ${tracks(columns)}; --rows: ${tracks(rows)}`;
    if (style === this.arrangement) return;
    this.grid.style.cssText = this.arrangement = style;
    for (const view of this.views.values()) view.remove();
    this.views = new Map(Object.keys(panels).map((name) => [name, new PanelView(this, name)]));
    this.litNodes = [];
  }

  remove() {
    this.transport.pause();
    cancelAnimationFrame(this.request);
    this.film.removeEventListener("change", this.redraw);
    for (const view of this.views.values()) view.remove();
    this.root.remove();
  }
}
