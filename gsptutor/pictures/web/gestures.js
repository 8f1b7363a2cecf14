// The pointer and the keyboard, on one panel. Whatever one can do, the other can.
import { placer } from "./axes.js";
import { clamp } from "./dom.js";
import { locate, neighbour, sizeOf, targetAt, tellingMarks } from "./targets.js";

/** @typedef {import("./panel.js").PanelView} PanelView */
/** @typedef {import("./targets.js").Target} Target */
/** @typedef {[number, number]} Pixel */

export const KEYS_HELP =
  "Arrow keys or Page Up and Page Down move between points, and Enter clicks one. " +
  "The keys [ and ] lower and raise what can be dragged. " +
  "In a graph that can be edited, N adds a node and Delete removes one. " +
  "Plus and minus zoom, Shift with an arrow pans, and 0 shows everything.";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5, 0: 0 };
const NUDGES = { "[": -1, "]": 1 };
/** A node's value runs through the whole colour scale in a drag of this many pixels. */
const PULL = 160;

/**
 * Start to drag something. Its axis is taken as it is now, so that it cannot run away.
 * @param {PanelView} view
 * @param {Target} target
 * @param {Pixel} from
 * @returns {(to: Pixel) => void}
 */
function startDrag(view, target, from) {
  const [mark, { panel, stage }] = [view.markOf(target), view];
  let [axis, place, side] = mark.upright ? [panel.x, stage.x, 0] : [panel.y, stage.y, 1];
  if (panel.bare) {
    const height = placer(panel.scale, 0, PULL)(mark.values[target.index]) || 0;
    [axis, place] = [panel.scale, placer(panel.scale, from[1] + height, -PULL)];
  }
  let goesOn = false;
  return (to) => {
    const value = clamp(place.invert(to[side]), axis.low, axis.high);
    view.figure.send({ name: mark.drag, index: target.index, value, goesOn }, true);
    goesOn = true;
  };
}

/**
 * Click a point. In a graph that is edited, two clicks join two nodes or part them.
 * @param {PanelView} view
 * @param {Target|null} target
 * @param {boolean} shift
 * @param {Pixel} [pixel]
 */
function click(view, target, shift, pixel) {
  const mark = view.markOf(target);
  const { editor, stage } = view;
  if (!editor || (shift && mark?.click.length)) {
    const name = mark?.click.at(shift ? -1 : 0);
    if (!name) return;
    view.figure.send({ name, index: target.index, shift });
    // A prediction around an exported figure listens for this.
    const detail = target.index;
    view.element.dispatchEvent(new CustomEvent("gsp-click", { bubbles: true, detail }));
    return;
  }
  const [name, from] = [editor.edit, view.held];
  view.hold(mark && !shift && from === undefined ? target.index : undefined);
  if (mark && shift) view.figure.send({ name, remove: target.index });
  else if (mark && from !== undefined && from !== target.index)
    view.figure.send({ name, from, to: target.index });
  else if (!mark && pixel) {
    const point = [stage.x.invert(pixel[0]), stage.y.invert(pixel[1])];
    view.figure.send({ name, from, point, reach: stage.x.invert(9) - stage.x.invert(0) });
  }
}

/** @param {PanelView} view */
export function listenToPointer(view) {
  const { surface } = view;
  const pixel = ({ offsetX, offsetY }) => [offsetX / view.magnify, offsetY / view.magnify];
  const under = (event) => view.stage && targetAt(view.panel, view.stage, pixel(event));
  let press = null;
  surface.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    const [target, at] = [under(event), pixel(event)];
    const mark = view.markOf(target);
    press = { target, at, joins: mark?.edit, drag: mark?.drag && startDrag(view, target, at) };
    view.pointAt(target);
    surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    const at = pixel(event);
    if (press && !press.moved && Math.hypot(at[0] - press.at[0], at[1] - press.at[1]) < 4) return;
    if (press?.drag) press.drag(at);
    else if (press?.joins) view.hold(press.target.index);
    else if (press) view.pan(at[0] - press.at[0], at[1] - press.at[1]);
    if (press) Object.assign(press, { moved: true, at });
    if (!press || press.joins) view.pointAt(under(event), at);
  });
  surface.addEventListener("pointerup", (event) => {
    const isTap = press && !press.moved;
    if (isTap && press.drag && !view.panel.bare) press.drag(pixel(event));
    else if (isTap || (press?.joins && !press.drag))
      click(view, under(event), event.shiftKey, pixel(event));
    press = null;
  });
  surface.addEventListener("pointercancel", () => (press = null));
  surface.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") view.pointAt(null); // A finger always leaves after a tap.
  });
  // JupyterLab would take Shift with a click as selecting cells.
  surface.addEventListener("mousedown", (event) => event.shiftKey && event.stopPropagation());
  const zoomByWheel = (event) => {
    // A plain wheel scrolls the notebook. A pinch arrives with Ctrl.
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    view.zoom(Math.exp(-clamp(event.deltaY, -40, 40) / 120), pixel(event));
  };
  surface.addEventListener("wheel", zoomByWheel, { passive: false });
}

/**
 * @param {PanelView} view
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key meant anything here.
 */
function pressKey(view, { key, shiftKey }) {
  const [arrow, mark, name] = [ARROWS[key], view.markOf(view.target), view.editor?.edit];
  if (key in ZOOMS) view.zoom(ZOOMS[key]);
  else if (arrow && shiftKey) view.pan(-40 * arrow[0], -40 * arrow[1]);
  else if (mark?.drag && key in NUDGES) nudge(view, NUDGES[key]);
  else if (mark?.drag && !view.panel.bare && arrow?.[mark.upright ? 0 : 1])
    nudge(view, arrow[0] - arrow[1]);
  else if (key === "Enter" || key === " ") click(view, view.target, shiftKey);
  else if (key === "Escape" && view.held !== undefined) view.hold(undefined);
  else if (name && mark && (key === "Delete" || key === "Backspace"))
    view.figure.send({ name, remove: view.target.index });
  else if (name && key.toLowerCase() === "n") view.figure.send({ name, from: view.target?.index });
  else if (arrow || key === "PageUp" || key === "PageDown")
    moveCursor(view, arrow, key === "PageUp" ? -1 : 1);
  else return false;
  return true;
}

/**
 * Drag the point under the cursor by a twentieth of its axis.
 * @param {PanelView} view
 * @param {number} sign
 */
function nudge(view, sign) {
  const { target, stage, panel } = view;
  const [x, y] = locate(view.markOf(target), target.index, stage);
  const up = panel.bare ? PULL : stage.span.y;
  startDrag(view, target, [x, y])([x + (sign * stage.span.x) / 20, y - (sign * up) / 20]);
}

/**
 * @param {PanelView} view
 * @param {[number, number]|undefined} arrow
 * @param {number} turn Which way to go through the points in order, if there is no arrow.
 */
function moveCursor(view, arrow, turn) {
  const marks = tellingMarks(view.panel);
  if (!marks.length) return;
  const place = marks.findIndex(([key]) => key === view.target?.key);
  if (place < 0 || !view.markOf(view.target)) return view.pointAt({ key: marks[0][0], index: 0 });
  const [key, mark] = marks[place];
  const { index } = view.target;
  if (arrow && (view.panel.square || mark.values))
    return view.pointAt({ key, index: neighbour(mark, index, arrow, view.stage) });
  // Past either end of a mark, the cursor goes on to the next mark.
  const next = index + (arrow ? arrow[0] || arrow[1] : turn);
  if (next >= 0 && next < sizeOf(mark)) return view.pointAt({ key, index: next });
  const [otherKey, other] = marks.at((place + Math.sign(next)) % marks.length);
  view.pointAt({ key: otherKey, index: next < 0 ? sizeOf(other) - 1 : 0 });
}

/** @param {PanelView} view */
export function listenToKeys(view) {
  view.surface.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !pressKey(view, event)) return;
    event.preventDefault();
    event.stopPropagation();
  });
  view.surface.addEventListener("blur", () => {
    view.hold(undefined);
    view.pointAt(null);
  });
}
