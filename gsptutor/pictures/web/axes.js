// Where a panel's plotting area lies, and the axes and colour bar around it.
import { GREY } from "./dots.js";

/** @typedef {{zoom: number, x: number, y: number}} Camera The centre is in shares of each axis. */

const BAR_WIDTH = 60;
const CHARACTER = 6.2;

/**
 * @param {object} axis
 * @param {number} start The pixel of the axis's low end.
 * @param {number} length
 * @returns {(value: number) => number} From values to pixels. Its `invert` goes back.
 */
export function placer({ low, high, log }, start, length) {
  const [forth, back] = log
    ? [(value) => Math.log(Math.max(value, low * 1e-9)), Math.exp]
    : [Number, Number];
  const [origin, span] = [forth(low), forth(high) - forth(low)];
  const place = (value) => start + (length * (forth(value) - origin)) / span;
  place.invert = (pixel) => back(origin + (span * (pixel - start)) / length);
  return place;
}

/**
 * @param {object} axis
 * @returns {number} The width that the longest tick needs.
 */
function tickWidth(axis) {
  return CHARACTER * Math.max(0, ...axis.ticks.map(([, text]) => text.length));
}

/**
 * Fit a panel into a canvas.
 * @param {object} panel
 * @param {{width: number, height: number}} size
 * @param {Camera} camera
 * @param {[number, number]} sizing A graph's reference size, and the power by which radii grow.
 * @returns {object} The geometric part of a Stage, and `span`, the pixels that each axis covers.
 */
export function arrange(panel, size, camera, [reference, growth]) {
  const left = panel.bare ? 0 : Math.max(tickWidth(panel.y), 24) + (panel.y.label ? 24 : 8);
  const [top, foot] = panel.bare ? [0, 0] : [6, panel.x.label ? 32 : 18];
  const right = panel.scale && panel.bar ? BAR_WIDTH : panel.bare ? 0 : 10;
  const box = { left, top, width: size.width - left - right, height: size.height - top - foot };
  const ranges = [panel.x, panel.y].map(({ low, high }) => Math.abs(high - low));
  const unit = Math.min(box.width / ranges[0], box.height / ranges[1]);
  const [width, height] = panel.square
    ? ranges.map((range) => range * unit)
    : [box.width, box.height];
  const spare = box.width - width;
  if (!panel.bare) Object.assign(box, { left: left + spare / 2, width, height });
  const span = { x: width * camera.zoom, y: height * camera.zoom };
  return {
    box,
    span,
    x: placer(panel.x, box.left + box.width / 2 - camera.x * span.x, span.x),
    y: placer(panel.y, box.top + box.height / 2 + camera.y * span.y, -span.y),
    scale: panel.bare && panel.square ? (Math.max(span.x, span.y) / reference) ** growth : 1,
    ticks: camera.zoom > 2 ? "fine_ticks" : "ticks",
  };
}

/**
 * Return the ticks that lie between two pixels and do not crowd the one before.
 * @param {[number, string][]} ticks
 * @param {(value: number) => number} place
 * @param {number} start
 * @param {number} length
 * @param {(text: string) => number} room
 * @returns {[number, string][]}
 */
function visibleTicks(ticks, place, start, length, room) {
  const shown = [];
  for (const [value, text] of ticks) {
    const [at, last] = [place(value), shown.at(-1)];
    const crowded = last && Math.abs(at - last[0]) < (room(text) + room(last[1])) / 2;
    if (at > start - 1 && at < start + length + 1 && !crowded) shown.push([at, text]);
  }
  return shown;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number} x
 * @param {number} y
 */
function writeUpwards(context, text, x, y) {
  const height = context.canvas.height / context.getTransform().a;
  const half = Math.min(context.measureText(text).width, height) / 2;
  context.save();
  context.translate(x, Math.min(Math.max(y, half), height - half));
  context.rotate(-Math.PI / 2);
  context.textAlign = "center";
  context.fillText(text, 0, 0, height);
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {object} panel
 * @param {import("./dots.js").Stage} stage
 */
export function paintAxes(context, panel, stage) {
  const { left, top, width, height } = stage.box;
  Object.assign(context, { font: `11px ${stage.font}`, textBaseline: "middle" });
  if (panel.scale && panel.bar) paintColourBar(context, panel.scale, stage);
  if (panel.bare) return;
  const wide = (text) => CHARACTER * text.length + 5;
  const across = visibleTicks(panel.x[stage.ticks], stage.x, left, width, wide);
  const up = visibleTicks(panel.y[stage.ticks], stage.y, top, height, () => 12);
  context.fillStyle = `${GREY}2e`;
  if (!panel.square && panel.y.low < panel.y.high)
    for (const [at] of up) context.fillRect(left, Math.round(at), width, 1);
  context.fillStyle = GREY;
  context.fillRect(Math.round(left) - 1, top, 1, height + 1);
  context.fillRect(left, Math.round(top + height), width, 1);
  for (const [at] of across) context.fillRect(Math.round(at), top + height, 1, 4);
  context.fillStyle = stage.colour("ink");
  context.textAlign = "center";
  for (const [at, text] of across) {
    context.fillText(text, Math.min(at, left + width + 12 - wide(text) / 2), top + height + 11);
  }
  context.fillText(panel.x.label, left + width / 2, top + height + 25, width + 20);
  context.textAlign = "right";
  for (const [at, text] of up) context.fillText(text, left - 4, at);
  writeUpwards(
    context,
    panel.y.label,
    left - Math.max(tickWidth(panel.y), 24) - 17,
    top + height / 2,
  );
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {object} axis
 * @param {import("./dots.js").Stage} stage
 */
function paintColourBar(context, axis, { box, span, colour }) {
  const palette = axis.palette.slice(1);
  const right = box.left + (box.width + Math.min(box.width, span.x)) / 2;
  const length = Math.min(box.height - 14, 180);
  const [left, top] = [right + 5, box.top + (box.height - length) / 2];
  const gradient = context.createLinearGradient(0, top + length, 0, top);
  palette.forEach((stop, i) => gradient.addColorStop(i / (palette.length - 1), stop));
  context.fillStyle = gradient;
  context.fillRect(left, top, 8, length);
  Object.assign(context, { fillStyle: colour("ink"), textAlign: "left" });
  const place = placer(axis, top + length, -length);
  for (const [at, text] of visibleTicks(axis.ticks, place, top, length, () => 12)) {
    context.fillText(text, left + 11, at, 31);
  }
  writeUpwards(context, axis.label, left + Math.min(tickWidth(axis), 28) + 21, top + length / 2);
}
