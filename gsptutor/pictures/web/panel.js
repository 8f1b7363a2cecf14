// One panel: its title, legend and three layers (edges, marks, highlights).
import { arrange, paintAxes } from "./axes.js";
import { add, addButton, clamp, setText } from "./dom.js";
import { radiusOf, trace } from "./dots.js";
import { KEYS_HELP, listenToKeys, listenToPointer } from "./gestures.js";
import { paintMark } from "./marks.js";
import { acts, describe, locate, nodesOf, sizeOf } from "./targets.js";

const WHOLE = { zoom: 1, x: 0.5, y: 0.5 };

export class PanelView {
  /**
   * @param {import("./figure.js").Figure} figure
   * @param {number} number
   */
  constructor(figure, number) {
    Object.assign(this, { figure, number, target: null, size: null, drawn: new Map() });
    this.element = add(figure.grid, "div", "gsp-panel");
    this.element.style.setProperty("--area", `p${number}`);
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
    const enlarge = "M2 2h5v2H4v3H2zM14 14H9v-2h3V9h2z";
    this.enlarge = addButton(tools, "Show this panel alone", enlarge, () => figure.enlarge(number));
    addButton(tools, "Zoom in (+, or Ctrl and the wheel)", "M7 3h2v4h4v2H9v4H7V9H3V7h4z", () =>
      this.zoom(1.5),
    );
    addButton(tools, "Zoom out (−)", "M3 7h10v2H3z", () => this.zoom(1 / 1.5));
    addButton(tools, "Show everything (0)", "M8 2l6 6h-2v5H9V9H7v4H4V8H2z", () => this.zoom(0));
    for (const button of [...tools.children].slice(1)) button.tabIndex = -1;
    listenToPointer(this);
    listenToKeys(this);
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      this.size = contentRect;
      figure.draw();
    });
    this.observer.observe(body);
  }

  /** @returns {string} Graphs share a camera, so that they zoom together. */
  get cameraName() {
    return this.panel.bare && this.panel.square ? "graphs" : this.number;
  }

  /** @returns {number} How many pixels of the page a pixel of the drawing takes. */
  get magnify() {
    return this.figure.frame.presenter ? 1.5 : 1;
  }

  /** @returns {object|undefined} The nodes, if this is a graph that can be edited. */
  get editor() {
    return Object.values(this.panel.marks).find((mark) => mark.edit);
  }

  /** @returns {import("./axes.js").Camera} */
  get camera() {
    return this.figure.cameras.get(this.cameraName) ?? WHOLE;
  }

  /** @param {import("./axes.js").Camera} camera */
  set camera({ zoom, x, y }) {
    const inside = (centre) => clamp(centre, 0.5 / zoom, 1 - 0.5 / zoom);
    this.figure.cameras.set(this.cameraName, { zoom, x: inside(x), y: inside(y) });
    this.figure.looked();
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
    if (zoom > 1)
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

  /**
   * @param {import("./targets.js").Target|null} target
   * @param {[number, number]} [pointer] Where an edge that is being drawn ends.
   */
  pointAt(target, pointer) {
    this.pointer = this.held === undefined ? undefined : pointer;
    const isSame = target?.key === this.target?.key && target?.index === this.target?.index;
    if (isSame && !this.pointer) return;
    const mark = this.markOf(target);
    this.target = target;
    this.figure.litNodes = mark ? nodesOf(mark, target.index) : [];
    const resize = mark?.upright ? "ew-resize" : "ns-resize";
    this.surface.style.cursor = mark?.drag ? resize : mark && acts(mark) ? "pointer" : "";
    this.figure.redraw();
  }

  /** @param {number|undefined} node The first end of an edge that is being drawn. */
  hold(node) {
    this.held = node;
    this.figure.redraw();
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
    const density = devicePixelRatio * this.magnify;
    context.setTransform(density, 0, 0, density, 0, 0);
    context.clearRect(0, 0, width, height);
    return context;
  }

  /**
   * @param {object} panel
   * @param {object} theme The part of a Stage that all panels share.
   */
  draw(panel, theme) {
    this.panel = panel;
    const marks = Object.values(panel.marks);
    this.element.dataset.panel = panel.name || panel.title;
    const listens = (gesture) => marks.some((mark) => mark[gesture].length);
    const gesture = ["edit", "drag", "click"].find(listens);
    if (gesture) this.element.dataset.listens = gesture;
    else delete this.element.dataset.listens;
    setText(this.title, panel.title);
    if (this.changed("label", panel.title, panel.description)) {
      this.surface.setAttribute("aria-label", `${panel.title} ${panel.description}`);
    }
    if (this.changed("legend", JSON.stringify(panel.legend), theme)) this.drawLegend(theme);
    if (!this.size?.width) return;
    const room = { width: this.size.width / this.magnify, height: this.size.height / this.magnify };
    this.stage = { ...arrange(panel, room, this.camera, theme.sizing), ...theme };
    const setting = [this.size, this.camera, theme, devicePixelRatio, this.magnify];
    const edges = marks.find((mark) => mark.kind === "Segments");
    if (
      this.changed(0, edges, panel.x, panel.y, panel.bar, ...setting) &&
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
    const isLit = this.target || this.figure.litNodes.length || this.held !== undefined;
    if (this.changed(2, isLit && this.stage)) this.drawHighlights(marks);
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
    if (this.held < this.editor?.x.length) {
      circle(this.editor, this.held);
      const from = locate(this.editor, this.held, stage);
      if (this.pointer) context.stroke(new Path2D(`M${from}L${this.pointer}`));
    }
    const lit = this.figure.litNodes;
    for (const mark of marks.filter((each) => each.of_nodes && lit.length)) {
      if (mark.kind !== "Cells") lit.forEach((node) => circle(mark, node));
      else
        context.strokeRect(
          stage.x(lit[0] - 0.5),
          stage.box.top,
          stage.span.x / mark.columns.length,
          stage.box.height,
        );
    }
    const mark = this.markOf(target);
    setText(tip, mark ? describe(this.panel, target) : "");
    if (!mark) return;
    circle(mark, target.index);
    const [x, y] = locate(mark, target.index, stage).map((at) => at * this.magnify);
    tip.style.left = `${clamp(x, 0, this.size.width)}px`;
    tip.style.top = `${clamp(y, 0, this.size.height)}px`;
    tip.style.translate = `${(-100 * x) / this.size.width}% ${y > 70 ? "calc(-100% - 14px)" : "16px"}`;
  }

  remove() {
    this.observer.disconnect();
    this.element.remove();
  }
}
