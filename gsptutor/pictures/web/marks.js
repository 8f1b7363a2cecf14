// One painter for each kind of mark in marks.py.
import { GREY, channels, inscribe, paintDots, scratchPad } from "./dots.js";
import { locate } from "./targets.js";

/** @typedef {(context: CanvasRenderingContext2D, mark: object, stage: import("./dots.js").Stage) => void} Painter */

/** @type {Painter} */
function paintSegments(context, { ends, widths }, { x, y, scale }) {
  context.strokeStyle = GREY;
  for (const width of new Set(widths)) {
    // Hairlines, of a pixel or less, are far quicker to draw than wider lines.
    const widest = widths.length > 3000 ? 1 / context.getTransform().a : Infinity;
    context.lineWidth = Math.min((width / 4) * Math.min(scale, 1.2), widest);
    context.beginPath();
    for (let k = 0; k < widths.length; k++) {
      if (widths[k] !== width) continue;
      context.moveTo(x(ends[4 * k]), y(ends[4 * k + 1]));
      context.lineTo(x(ends[4 * k + 2]), y(ends[4 * k + 3]));
    }
    context.stroke();
  }
}

/** @type {Painter} */
function paintLine(context, line, { x, y }) {
  context.lineWidth = line.width;
  context.lineJoin = "bevel";
  context.beginPath();
  let joined = false;
  for (let i = 0; i < (line.count ?? line.x.length); i++) {
    if (joined) context.lineTo(x(line.x[i]), y(line.y[i]));
    else context.moveTo(x(line.x[i]), y(line.y[i]));
    joined = Number.isFinite(line.y[i + 1] + line.y[i]);
  }
  context.stroke();
  if (!line.arrow) return;
  const [dx, dy] = [x(line.x[1]) - x(line.x[0]), y(line.y[1]) - y(line.y[0])];
  context.translate(x(line.x[1]), y(line.y[1]));
  context.rotate(Math.atan2(dy, dx));
  if (dx || dy) context.fill(new Path2D("M2 0l-11 4.5v-9z"));
}

/** @type {Painter} */
function paintBand(context, band, { x, y }) {
  context.beginPath();
  for (let i = 0; i < band.x.length; i++) context.lineTo(x(band.x[i]), y(band.y[i]));
  for (let i = band.base?.length - 1; i >= 0; i--) context.lineTo(x(band.x[i]), y(band.base[i]));
  context.fill();
}

/** @type {Painter} */
function paintBars(context, bars, { x, y, colour }) {
  const half = bars.width / 2;
  for (let i = 0; i < bars.x.length; i++) {
    const base = bars.base?.[i] ?? 0;
    const [left, right] = (
      bars.sideways ? [base, bars.x[i]] : [bars.x[i] - half, bars.x[i] + half]
    ).map(x);
    const [foot, top] = (
      bars.sideways ? [bars.y[i] - half, bars.y[i] + half] : [base, bars.y[i]]
    ).map(y);
    context.fillStyle = colour(bars.colour);
    const thin = bars.width ? 0 : 0.7;
    context.fillRect(left - thin, top, right - left + 2 * thin, foot - top);
    context.fillStyle = colour("ink");
    if (bars.drag) context.fillRect(left, top - 2, right - left, 4);
  }
}

/** @type {Painter} */
function paintRule(context, rule, stage) {
  const [{ at, upright, drag }, { x, y, box }] = [rule, stage];
  if (drag) {
    context.beginPath();
    context.arc(...locate(rule, 0, stage), 6, 0, 2 * Math.PI);
    context.fill();
  }
  context.lineWidth = drag ? 2 : 1.2;
  context.beginPath();
  context.moveTo(...(upright ? [x(at), box.top] : [box.left, y(at)]));
  context.lineTo(...(upright ? [x(at), box.top + box.height] : [box.left + box.width, y(at)]));
  context.stroke();
}

/** @type {Painter} */
function paintCells(context, cells, stage) {
  const { codes, palette } = cells;
  const [rows, columns] = [cells.rows.length, cells.columns.length];
  const colours = new Uint32Array(channels(palette, stage).buffer);
  const pixels = Uint32Array.from(codes, (code) => colours[code]);
  const pad = scratchPad(columns, rows);
  pad.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), columns, rows), 0, 0);
  const [left, top] = [stage.x(-0.5), stage.y(-0.5)];
  context.imageSmoothingEnabled = false;
  context.drawImage(
    pad.canvas,
    left,
    top,
    stage.x(columns - 0.5) - left,
    stage.y(rows - 0.5) - top,
  );
  const size = Math.min(stage.span.x / columns / 3.4, 12);
  inscribe(context, cells, stage, size, (i) => [i % columns, Math.floor(i / columns)]);
}

/** @type {Painter} */
function paintText(context, text, { x, y, box, scale, colour, font }) {
  context.font = `${text.lift ? "600 " : ""}${text.size}px ${font}`;
  Object.assign(context, {
    textAlign: text.align,
    textBaseline: "middle",
    lineWidth: 3,
    lineJoin: "round",
  });
  context.strokeStyle = colour("paper");
  text.texts.forEach((words, i) => {
    const place = [x(text.x[i]), y(text.y[i]) - text.lift * scale + 0.5];
    if (text.lift && place[0] > 0 && place[0] < box.width) {
      const half = context.measureText(words).width / 2;
      place[0] = Math.min(Math.max(place[0], half), box.width - half);
    }
    if (text.lift) context.strokeText(words, ...place);
    context.fillStyle = colour(text.colour);
    context.fillText(words, ...place);
  });
}

const PAINTERS = {
  Segments: paintSegments,
  Dots: paintDots,
  Line: paintLine,
  Band: paintBand,
  Bars: paintBars,
  Rule: paintRule,
  Cells: paintCells,
  Text: paintText,
};

/** @type {Painter} */
export function paintMark(context, mark, stage) {
  const { left, top, width, height } = stage.box;
  const spill = ["Dots", "Text"].includes(mark.kind) || mark.drag ? 6 : 1;
  context.save();
  context.beginPath();
  context.rect(left - spill, top - spill, width + 2 * spill, height + 2 * spill);
  context.clip();
  context.globalAlpha = mark.opacity ?? 1;
  context.fillStyle = context.strokeStyle = stage.colour(mark.colour ?? "ink");
  context.setLineDash(mark.dashed ? [5, 3] : []);
  PAINTERS[mark.kind](context, mark, stage);
  context.restore();
}
