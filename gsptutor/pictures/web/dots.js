// Markers: outlines when they are few, and stamps straight into pixels when they are many.

/**
 * All that a painter needs to know about the panel.
 * @typedef {object} Stage
 * @property {(value: number) => number} x From the x axis to pixels.
 * @property {(value: number) => number} y From the y axis to pixels.
 * @property {{left: number, top: number, width: number, height: number}} box The plotting area.
 * @property {number} scale What radii are multiplied by.
 * @property {number[][][]} shapes
 * @property {(colour: string) => string} colour Resolves the theme's colours.
 * @property {string} font
 */

export const GREY = "#8a9099";
const MOST_OUTLINES = 400;
let scratch;

/**
 * @param {number} width
 * @param {number} height
 * @returns {CanvasRenderingContext2D} A blank canvas, good until the next call.
 */
export function scratchPad(width, height) {
  scratch ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  Object.assign(scratch.canvas, { width, height });
  return scratch;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number[][]} shape
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function trace(context, shape, x, y, radius) {
  context.beginPath();
  for (const [dx, dy] of shape) context.lineTo(x + radius * dx, y - radius * dy);
  context.closePath();
}

/**
 * @param {string[]} palette
 * @param {Stage} stage
 * @returns {Uint8Array} Red, green, blue and alpha for each colour.
 */
export function channels(palette, stage) {
  const table = new Uint8Array(4 * palette.length);
  palette.forEach((name, code) => {
    const colour = stage.colour(name);
    const parts =
      colour[0] === "#" ? colour.match(/\w\w/g).map((h) => `0x${h}`) : colour.match(/[\d.]+/g);
    table.set([+parts[0], +parts[1], +parts[2], 255], 4 * code);
  });
  return table;
}

/**
 * @param {object} dots
 * @param {Stage} stage
 * @returns {number} The radius in pixels.
 */
export function radiusOf(dots, stage) {
  return Math.max((dots.radius ?? 3) * stage.scale, 1.1);
}

/**
 * Visit the hollow dots first, so that they never hide the others.
 * @param {object} dots
 * @param {(i: number, code: number) => void} visit
 */
function eachDot({ x, codes }, visit) {
  for (let i = 0; i < x.length; i++) if (!codes?.[i]) visit(i, 0);
  if (codes) for (let i = 0; i < x.length; i++) if (codes[i]) visit(i, codes[i]);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {object} dots
 * @param {Stage} stage
 */
export function paintDots(context, dots, stage) {
  const radius = radiusOf(dots, stage);
  const palette = dots.palette ?? [dots.colour];
  const rim = dots.palette ? Math.min(0.9, radius / 5) : 0;
  if (dots.x.length > MOST_OUTLINES && !dots.ring && radius < 7) {
    stampDots(context, dots, stage, radius, rim);
    return;
  }
  context.lineWidth = dots.ring ? 2 : rim;
  context.strokeStyle = dots.ring ? stage.colour(dots.colour) : GREY;
  eachDot(dots, (i, code) => {
    const shape = stage.shapes[dots.shapes?.[code] ?? dots.shape];
    trace(context, shape, stage.x(dots.x[i]), stage.y(dots.y[i]), radius);
    context.fillStyle = stage.colour(palette[code]);
    if (!dots.ring) context.fill();
    if (dots.ring || rim) context.stroke();
  });
  inscribe(context, dots, stage, radius, (i) => [dots.x[i], dots.y[i]]);
}

/**
 * Write each dot's or cell's text in it, if that is large enough to read.
 * @param {CanvasRenderingContext2D} context
 * @param {object} mark
 * @param {Stage} stage
 * @param {number} size
 * @param {(i: number) => [number, number]} place
 */
export function inscribe(context, { texts, inks, codes }, stage, size, place) {
  if (!texts || size < 5.5) return;
  const font = `${1.1 * size}px ${stage.font}`;
  Object.assign(context, { font, textAlign: "center", textBaseline: "middle" });
  texts.forEach((text, i) => {
    const [x, y] = place(i);
    context.fillStyle = stage.colour(inks[codes[i]]);
    context.fillText(text, stage.x(x), stage.y(y) + 0.5);
  });
}

/**
 * Draw a shape once, and list its pixels as (offset, coverage, share that is fill and not rim).
 * @param {number[][]} shape
 * @param {number} radius
 * @param {number} rim
 * @param {number} reach Half the stamp's width.
 * @param {number} stride The width of the image to be stamped.
 * @returns {Int32Array}
 */
function makeStamp(shape, radius, rim, reach, stride) {
  const side = 2 * reach + 1;
  const pad = scratchPad(side, side);
  trace(pad, shape, side / 2, side / 2, radius);
  Object.assign(pad, { fillStyle: "#fff", strokeStyle: "#000", lineWidth: rim });
  pad.fill();
  if (rim) pad.stroke();
  const { data } = pad.getImageData(0, 0, side, side);
  const pixels = [];
  for (let k = 0; k < side * side; k++) {
    const offset = (Math.floor(k / side) - reach) * stride + (k % side) - reach;
    if (data[4 * k + 3] > 24) pixels.push(4 * offset, data[4 * k + 3], data[4 * k]);
  }
  return Int32Array.from(pixels);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {object} dots
 * @param {Stage} stage
 * @param {number} radius
 * @param {number} rim
 */
function stampDots(context, dots, stage, radius, rim) {
  const density = context.getTransform().a;
  const reach = Math.ceil(1.5 * radius * density);
  const [width, height] = [context.canvas.width + 2 * reach, context.canvas.height + 2 * reach];
  const image = new ImageData(width, height);
  const out = image.data;
  const colours = channels(dots.palette ?? [dots.colour], stage);
  const grey = channels([GREY], stage);
  const stamps = [];
  eachDot(dots, (i, code) => {
    const x = Math.floor(stage.x(dots.x[i]) * density) + reach;
    const y = Math.floor(stage.y(dots.y[i]) * density) + reach;
    if (!(x >= reach && y >= reach && x < width - reach && y < height - reach)) return;
    const shape = dots.shapes?.[code] ?? dots.shape;
    stamps[shape] ??= makeStamp(stage.shapes[shape], radius * density, rim * density, reach, width);
    const stamp = stamps[shape];
    for (let k = 0; k < stamp.length; k += 3) {
      const at = 4 * (y * width + x) + stamp[k];
      const alpha = stamp[k + 1] + (out[at + 3] * (255 - stamp[k + 1])) / 255;
      const [share, fill] = [stamp[k + 1] / alpha, stamp[k + 2] / 255];
      for (let c = 0; c < 3; c++) {
        out[at + c] += share * (grey[c] + fill * (colours[4 * code + c] - grey[c]) - out[at + c]);
      }
      out[at + 3] = alpha;
    }
  });
  const pad = scratchPad(width, height);
  pad.putImageData(image, 0, 0);
  context.drawImage(
    pad.canvas,
    -reach / density,
    -reach / density,
    width / density,
    height / density,
  );
}
