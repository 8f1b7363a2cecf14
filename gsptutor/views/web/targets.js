// What lies under the pointer or the keyboard's cursor, and how to describe it.
import { radiusOf } from "./dots.js";

/** @typedef {{key: string, index: number}} Target A mark of the panel, and a point of that mark. */

const FIGURES = new Intl.NumberFormat("en", { maximumSignificantDigits: 5 });

/**
 * @param {number} value
 * @returns {string}
 */
function figure(value) {
  if (!Number.isFinite(value)) return "none";
  return value && Math.abs(value) < 1e-4 ? value.toExponential(2) : FIGURES.format(value);
}

/**
 * @param {object} mark
 * @returns {number} How many of its points are on view.
 */
export function sizeOf(mark) {
  return mark.count ?? (mark.x ?? mark.codes ?? []).length;
}

/**
 * @param {object} mark
 * @param {number} index
 * @param {import("./dots.js").Stage} stage
 * @returns {[number, number]} The point's pixel.
 */
export function locate(mark, index, { x, y }) {
  if (mark.kind === "Cells") return [x(index % mark.columns), y(Math.floor(index / mark.columns))];
  return [x(mark.x[index]), y(mark.y[index])];
}

/**
 * @param {object} panel
 * @returns {[string, object][]} The marks that have something to tell, clickable ones first.
 */
export function tellingMarks(panel) {
  const tells = (mark) => mark.action || mark.headings || mark.values || (mark.name && !panel.bare);
  const marks = Object.entries(panel.marks).filter(([, mark]) => tells(mark) && sizeOf(mark));
  return marks.sort(([, a], [, b]) => Boolean(b.action) - Boolean(a.action));
}

/**
 * @param {object} mark
 * @param {(index: number) => number} distance
 * @returns {[number, number]} The nearest point, and its distance.
 */
function nearest(mark, distance) {
  let best = [-1, Infinity];
  for (let i = 0, size = sizeOf(mark); i < size; i++) {
    const gap = distance(i);
    if (gap < best[1]) best = [i, gap];
  }
  return best;
}

/**
 * Find the node near a pixel or, in a chart, the nearest point along the axis.
 * @param {object} panel
 * @param {import("./dots.js").Stage} stage
 * @param {[number, number]} pixel
 * @returns {Target|null}
 */
export function targetAt(panel, stage, [px, py]) {
  const { left, top, width, height } = stage.box;
  if (px < left - 4 || px > left + width + 4 || py < top - 4 || py > top + height + 6) return null;
  let [best, least] = [null, Infinity];
  for (const [key, mark] of tellingMarks(panel)) {
    const [across, up] = panel.square || mark.values ? [1, 1] : mark.sideways ? [0, 1] : [1, 0.02];
    const [index, gap] = nearest(mark, (i) => {
      const [x, y] = locate(mark, i, stage);
      return Math.hypot(across * (x - px), up * (y - py));
    });
    if (gap < least && (!panel.bare || gap < radiusOf(mark, stage) + 7))
      [best, least] = [{ key, index }, gap];
    if (mark.action) break;
  }
  return best;
}

/**
 * Move the keyboard's cursor to the nearest point in a direction.
 * @param {object} mark
 * @param {number} from
 * @param {[number, number]} direction
 * @param {import("./dots.js").Stage} stage
 * @returns {number}
 */
export function neighbour(mark, from, [dx, dy], stage) {
  const [x0, y0] = locate(mark, from, stage);
  const [index] = nearest(mark, (i) => {
    const [x, y] = locate(mark, i, stage);
    const ahead = (x - x0) * dx + (y - y0) * dy;
    return ahead > 0 ? ahead + 2 * Math.abs((x - x0) * dy - (y - y0) * dx) : Infinity;
  });
  return index < 0 ? from : index;
}

/**
 * @param {object} mark
 * @param {number} index
 * @returns {number[]} The nodes that a point stands for: for a matrix entry, column then row.
 */
export function nodesOf(mark, index) {
  if (!mark.of_nodes) return [];
  return mark.kind === "Cells" ? [index % mark.columns, Math.floor(index / mark.columns)] : [index];
}

/**
 * @param {object} panel
 * @param {Target} target
 * @returns {string} A heading, then a line for each value.
 */
export function describe(panel, { key, index }) {
  const mark = panel.marks[key];
  if (mark.kind === "Cells") {
    const [row, column] = [Math.floor(index / mark.columns), index % mark.columns];
    const heading = `${mark.column_headings[column]}, ${mark.row_headings[row]}`;
    return `${heading}\n${mark.value_name}: ${figure(mark.values[index])}`;
  }
  const lines = [mark.headings?.[index] ?? `${panel.x.label || "at"}: ${figure(mark.x[index])}`];
  if (mark.notes) lines.push(mark.notes[mark.codes[index]]);
  for (const [name, values] of Object.entries(mark.details ?? {}))
    lines.push(`${name}: ${figure(values[index])}`);
  if (mark.details) return lines.join("\n");
  for (const [, other] of tellingMarks(panel)) {
    const i =
      other === mark || other.x[index] === mark.x[index] ? index : other.x.indexOf(mark.x[index]);
    if (i < 0 || i >= sizeOf(other) || !other.name) continue;
    lines.push(
      `${other.name}: ${other.base ? `${figure(other.base[i])} to ` : ""}${figure(other.y[i])}`,
    );
  }
  return lines.join("\n");
}
