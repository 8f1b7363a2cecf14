// One panel: its title, legend and three layers (edges, marks, highlights).
import { arrange, paintAxes } from "./axes.js";
import { add, addButton, setText } from "./dom.js";
import { radiusOf, trace } from "./dots.js";
import { KEYS_HELP, listenToKeys, listenToPointer } from "./gestures.js";
import { paintMark } from "./marks.js";
import { describe, locate, nodesOf, sizeOf } from "./targets.js";

const WHOLE = { zoom: 1, x: 0.5, y: 0.5 };
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class PanelView {
  /**
   * @param {import("./picture.js").Picture} picture
   * @param {string} name
   */
  constructor(picture, name) {
    Object.assign(this, { picture, name, target: null, size: null, drawn: new Map() });
    this.element = add(picture.grid, "div", "gsp-panel", { "data-panel": name });
    this.element.style.setProperty("--area", name);
    const head = add(this.element, "div", "gsp-head");
    this.title = add(head, "span", "gsp-title");
    this.legend = add(head, "span", "gsp-legend");
    const body = add(this.element, "div", "gsp-body");
    this.layers = [0, 1, 2].map(() =>
      add(body, "canvas", "", { "aria-hidden": "true" }).getContext("2d"),
    );
    this.surface = add(body, "div", "gsp-surface", {
      tabindex: "0",
      role: "application",
      "aria-roledescription": "picture",
      "aria-description": KEYS_HELP,
    });
    this.tip = add(body, "div", "gsp-tip", { role: "status" });
    const tools = add(body, "div", "gsp-tools");
    addButton(tools, "Zoom in (+, or Ctrl and the wheel)", "M7 3h2v4h4v2H9v4H7V9H3V7h4z", () =>
      this.zoom(1.5),
    );
    addButton(tools, "Zoom out (−)", "M3 7h10v2H3z", () => this.zoom(1 / 1.5));
    addButton(tools, "Show everything (0)", "M8 2l6 6h-2v5H9V9H7v4H4V8H2z", () => this.zoom(0));
    for (const button of tools.children) button.tabIndex = -1;
    listenToPointer(this);
    listenToKeys(this);
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      this.size = contentRect;
      picture.draw();
    });
    this.observer.observe(body);
  }

  /** @returns {string} Graphs share a camera, so that they zoom together. */
  get cameraName() {
    return this.panel.bare && this.panel.square ? "graphs" : this.name;
  }

  /** @returns {import("./axes.js").Camera} */
  get camera() {
    return this.picture.cameras.get(this.cameraName) ?? WHOLE;
  }

  /** @param {import("./axes.js").Camera} camera */
  set camera({ zoom, x, y }) {
    const inside = (centre) => clamp(centre, 0.5 / zoom, 1 - 0.5 / zoom);
    this.picture.cameras.set(this.cameraName, { zoom, x: inside(x), y: inside(y) });
    this.picture.redraw();
  }

  /**
   * @param {number} factor
   * @param {[number, number]} [pixel] The point that stays put: by default the cursor, or the centre.
   */
  zoom(
    factor,
    pixel = this.markOf(this.target) &&
      locate(this.markOf(this.target), this.target.index, this.stage),
  ) {
    const { camera, stage } = this;
    const { left, top, width, height } = stage.box;
    const zoom = clamp(camera.zoom * factor, 1, this.panel.bare ? 60 : 12);
    const [dx, dy] = pixel ? [pixel[0] - left - width / 2, pixel[1] - top - height / 2] : [0, 0];
    const pull = 1 - camera.zoom / zoom;
    this.camera = {
      zoom,
      x: camera.x + (pull * dx) / stage.span.x,
      y: camera.y - (pull * dy) / stage.span.y,
    };
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const { zoom, x, y } = this.camera;
    this.camera = { zoom, x: x - dx / this.stage.span.x, y: y + dy / this.stage.span.y };
  }

  /**
   * @param {import("./targets.js").Target|null} target
   * @returns {object|undefined} Its mark, if the point is still there.
   */
  markOf(target) {
    const mark = this.panel.marks[target?.key];
    return mark && target.index < sizeOf(mark) ? mark : undefined;
  }

  /** @param {import("./targets.js").Target|null} target */
  pointAt(target) {
    if (target?.key === this.target?.key && target?.index === this.target?.index) return;
    const mark = this.markOf(target);
    this.target = target;
    this.picture.litNodes = mark ? nodesOf(mark, target.index) : [];
    const acts = mark?.action && this.picture.report;
    this.surface.style.cursor = acts ? (mark.draggable ? "ns-resize" : "pointer") : "";
    this.picture.redraw();
  }

  /**
   * @param {import("./targets.js").Target|null} target
   * @param {boolean} shift
   */
  click(target, shift) {
    const mark = this.markOf(target);
    if (mark?.action && !mark.draggable)
      this.picture.report?.click(mark.action, target.index, shift);
  }

  /**
   * @param {import("./targets.js").Target} target
   * @param {number} share How far up the axis the bar should reach.
   */
  setBar(target, share) {
    this.picture.report?.drag(this.markOf(target).action, target.index, clamp(share, 0, 1));
  }

  /**
   * @param {string|number} part
   * @param {...*} inputs
   * @returns {boolean} Whether any input differs from when this part was last drawn.
   */
  changed(part, ...inputs) {
    const before = this.drawn.get(part);
    this.drawn.set(part, inputs);
    return !before || inputs.some((input, i) => input !== before[i]);
  }

  /**
   * @param {number} layer
   * @returns {CanvasRenderingContext2D} The layer, cleared.
   */
  wipe(layer) {
    const context = this.layers[layer];
    const [width, height] = [this.size.width, this.size.height].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (context.canvas.width !== width || context.canvas.height !== height)
      Object.assign(context.canvas, { width, height });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, width, height);
    return context;
  }

  /**
   * @param {object} panel
   * @param {object} theme The part of a Stage that all panels share.
   */
  draw(panel, theme) {
    this.panel = panel;
    setText(this.title, panel.title);
    if (this.changed("label", panel.title, panel.description)) {
      this.surface.setAttribute("aria-label", `${panel.title}. ${panel.description}`);
    }
    if (this.changed("legend", JSON.stringify(panel.legend), theme)) this.drawLegend(theme);
    if (!this.size?.width) return;
    this.stage = { ...arrange(panel, this.size, this.camera, theme.sizing), ...theme };
    const setting = [this.size, this.camera, theme, devicePixelRatio];
    const marks = Object.values(panel.marks);
    const edges = marks.find((mark) => mark.kind === "Segments");
    if (
      this.changed(0, edges, panel.x, panel.y, !panel.colour_bar, ...setting) &&
      (edges || this.hadEdges)
    ) {
      const context = this.wipe(0);
      if (edges) paintMark(context, edges, this.stage);
      this.hadEdges = Boolean(edges);
    }
    if (this.changed(1, panel, ...setting)) {
      const context = this.wipe(1);
      paintAxes(context, panel, this.stage);
      for (const mark of marks) if (mark !== edges) paintMark(context, mark, this.stage);
    }
    const lit = this.target || this.picture.litNodes.length;
    if (this.changed(2, this.target, this.picture.litNodes, lit && this.stage))
      this.drawHighlights(marks);
  }

  /** @param {object} theme */
  drawLegend({ colour, shapes }) {
    this.legend.replaceChildren();
    for (const [text, name, look, shape] of this.panel.legend) {
      const key = add(this.legend, "span");
      const context = add(key, "canvas", "", {
        width: 28,
        height: 24,
        "aria-hidden": "true",
      }).getContext("2d");
      key.append(text);
      Object.assign(context, { fillStyle: colour(name), strokeStyle: colour(name), lineWidth: 3 });
      trace(context, shapes[shape], 14, 12, 8);
      if (look === "ring") context.stroke();
      else if (look === "dot") context.fill();
      else if (look === "box") context.fillRect(4, 3, 20, 18);
      else context.fillRect(0, 10, 28, 4);
      if (look === "dashed") context.clearRect(11, 0, 6, 24);
    }
  }

  /** @param {object[]} marks */
  drawHighlights(marks) {
    const { stage, target, tip } = this;
    const context = Object.assign(this.wipe(2), {
      strokeStyle: stage.colour("ink"),
      lineWidth: 1.5,
    });
    const circle = (mark, index) => {
      trace(context, stage.shapes[0], ...locate(mark, index, stage), radiusOf(mark, stage) + 3);
      context.stroke();
    };
    const lit = this.picture.litNodes;
    for (const mark of marks.filter((each) => each.of_nodes && lit.length)) {
      if (mark.kind !== "Cells") lit.forEach((node) => circle(mark, node));
      else
        context.strokeRect(
          stage.x(lit[0] - 0.5),
          stage.box.top,
          stage.span.x / mark.columns,
          stage.box.height,
        );
    }
    const mark = this.markOf(target);
    setText(tip, mark ? describe(this.panel, target) : "");
    if (!mark) return;
    circle(mark, target.index);
    const [x, y] = locate(mark, target.index, stage);
    tip.style.left = `${clamp(x, 0, this.size.width)}px`;
    tip.style.top = `${clamp(y, 0, this.size.height)}px`;
    tip.style.translate = `${(-100 * x) / this.size.width}% ${y > 70 ? "calc(-100% - 14px)" : "16px"}`;
  }

  remove() {
    this.observer.disconnect();
    this.element.remove();
  }
}
