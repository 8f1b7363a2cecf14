// The pointer and the keyboard, on one panel. Whatever one can do, the other can.
import { neighbour, sizeOf, targetAt, tellingMarks } from "./targets.js";

export const KEYS_HELP =
  "Arrow keys or Page Up and Page Down move between points, and Enter clicks one. " +
  "Plus and minus zoom, Shift with an arrow pans, and 0 shows everything.";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5, 0: 0 };

/** @param {import("./panel.js").PanelView} view */
export function listenToPointer(view) {
  const { surface } = view;
  const pixel = (event) => [event.offsetX, event.offsetY];
  let press = null;
  const dragBar = (event) => {
    const { y, span } = view.stage;
    view.setBar(press.target, (y(view.panel.y.low) - event.offsetY) / span.y);
  };
  surface.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    const target = targetAt(view.panel, view.stage, pixel(event));
    press = { target, at: pixel(event), moved: false, onBar: view.markOf(target)?.draggable };
    surface.setPointerCapture(event.pointerId);
    if (press.onBar) dragBar(event);
  });
  surface.addEventListener("pointermove", (event) => {
    if (!press) return view.pointAt(targetAt(view.panel, view.stage, pixel(event)));
    if (press.onBar) return dragBar(event);
    const [dx, dy] = [event.offsetX - press.at[0], event.offsetY - press.at[1]];
    if (!press.moved && Math.hypot(dx, dy) < 5) return;
    Object.assign(press, { moved: true, at: pixel(event) });
    view.pan(dx, dy);
  });
  surface.addEventListener("pointerup", (event) => {
    if (press && !press.moved && !press.onBar) view.click(press.target, event.shiftKey);
    press = null;
  });
  surface.addEventListener("pointercancel", () => (press = null));
  surface.addEventListener("pointerleave", () => view.pointAt(null));
  // JupyterLab would take Shift with a click as selecting cells.
  surface.addEventListener("mousedown", (event) => event.shiftKey && event.stopPropagation());
  const zoomByWheel = (event) => {
    // A plain wheel scrolls the notebook. A pinch arrives with Ctrl.
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    view.zoom(Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 120), pixel(event));
  };
  surface.addEventListener("wheel", zoomByWheel, { passive: false });
}

/**
 * @param {import("./panel.js").PanelView} view
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key meant anything here.
 */
function pressKey(view, { key, shiftKey }) {
  const arrow = ARROWS[key];
  if (key in ZOOMS) view.zoom(ZOOMS[key]);
  else if (arrow && shiftKey) view.pan(-40 * arrow[0], -40 * arrow[1]);
  else if (key === "Enter" || key === " ") view.click(view.target, shiftKey);
  else if (arrow || key === "PageUp" || key === "PageDown")
    moveCursor(view, arrow, key === "PageUp" ? -1 : 1);
  else return false;
  return true;
}

/**
 * @param {import("./panel.js").PanelView} view
 * @param {[number, number]|undefined} arrow
 * @param {number} turn Which way to go through the points in order, if there is no arrow.
 */
function moveCursor(view, arrow, turn) {
  const [key, mark] = tellingMarks(view.panel)[0] ?? [];
  if (!mark) return;
  if (view.target?.key !== key) return view.pointAt({ key, index: 0 });
  const { index } = view.target;
  const { low, high } = view.panel.y;
  if (mark.draggable && arrow?.[1])
    view.setBar(view.target, (mark.y[index] - low) / (high - low) - arrow[1] / 20);
  else if (arrow && (view.panel.square || mark.values))
    view.pointAt({ key, index: neighbour(mark, index, arrow, view.stage) });
  else
    view.pointAt({
      key,
      index: (index + (arrow ? arrow[0] || arrow[1] : turn) + sizeOf(mark)) % sizeOf(mark),
    });
}

/** @param {import("./panel.js").PanelView} view */
export function listenToKeys(view) {
  view.surface.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !pressKey(view, event)) return;
    event.preventDefault();
    event.stopPropagation();
  });
  view.surface.addEventListener("blur", () => view.pointAt(null));
}
