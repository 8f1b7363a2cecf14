// What lies under the pointer or the keyboard's cursor, and how to describe it.
import { radiusOf } from "./dots.js";

/** @typedef {{key: string, index: number}} Target A mark of the panel, and a point of that mark. */

const FIGURES = new Intl.NumberFormat("en", { maximumSignificantDigits: 5 });

/**
 * @param {number} value
 * @returns {string}
 */
function figure(value) {
  if (Number.isNaN(value)) return "none";
  return value && Math.abs(value) < 1e-4 ? value.toExponential(2) : FIGURES.format(value);
}

/**
 * @param {object} mark
 * @returns {number} How many of its points are on view.
 */
export function sizeOf(mark) {
  return mark.count ?? (mark.x ?? mark.codes ?? [mark.at]).length;
}

/**
 * @param {object} mark
 * @param {number} index
 * @param {import("./dots.js").Stage} stage
 * @returns {[number, number]} The point's pixel.
 */
export function locate(mark, index, { x, y, box }) {
  if (mark.kind === "Rule")
    return mark.upright ? [x(mark.at), box.top + 8] : [box.left + box.width - 8, y(mark.at)];
  const [across, up] = mark.kind === "Cells" ? cellOf(mark, index) : [mark.x[index], mark.y[index]];
  return [x(across), y(up)];
}

/**
 * @param {object} cells
 * @param {number} index
 * @returns {[number, number]} The column and the row.
 */
function cellOf({ columns }, index) {
  return [index % columns.length, Math.floor(index / columns.length)];
}

/**
 * @param {object} mark
 * @returns {boolean} Whether some control listens to it.
 */
export function acts(mark) {
  return Boolean(mark.click.length || mark.drag || mark.edit);
}

/**
 * @param {object} panel
 * @returns {[string, object][]} The marks that have something to tell, clickable ones first.
 */
export function tellingMarks(panel) {
  const isData = (mark) => mark.x && !panel.bare && (mark.name || mark.is_data);
  const tells = (mark) => acts(mark) || mark.headings || mark.values || isData(mark);
  const marks = Object.entries(panel.marks).filter(([, mark]) => tells(mark) && sizeOf(mark));
  return marks.sort(([, a], [, b]) => acts(b) - acts(a));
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
    if (least < Infinity && acts(panel.marks[best.key]) && !acts(mark)) break;
    const isLevel = mark.sideways || mark.upright === false;
    const [across, up] = panel.square || mark.values ? [1, 1] : isLevel ? [0, 1] : [1, 0.02];
    const [index, gap] = nearest(mark, (i) => {
      const [x, y] = locate(mark, i, stage);
      return Math.hypot(across * (x - px), up * (y - py));
    });
    const reach = panel.bare ? radiusOf(mark, stage) + 7 : mark.kind === "Rule" ? 22 : Infinity;
    if (gap < Math.min(least, reach)) [best, least] = [{ key, index }, gap];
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
  return mark.kind === "Cells" ? cellOf(mark, index) : [index];
}

/**
 * @param {object} panel
 * @param {Target} target
 * @returns {string} A heading, then a line for each value.
 */
export function describe(panel, { key, index }) {
  const mark = panel.marks[key];
  const value = () => `${panel.scale.label || "value"}: ${figure(mark.values[index])}`;
  if (mark.kind === "Cells") {
    const [column, row] = cellOf(mark, index);
    return `${mark.rows[row]}, ${mark.columns[column]}\n${value()}`;
  }
  if (mark.kind === "Rule") return `${mark.name || "threshold"}: ${figure(mark.at)}`;
  const lines = [mark.headings?.[index] ?? `${panel.x.label || "at"}: ${figure(mark.x[index])}`];
  if (mark.values && !Number.isNaN(mark.values[index])) lines.push(value());
  if (mark.notes) lines.push(mark.notes[mark.codes[index]]);
  for (const [name, values] of Object.entries(mark.details ?? {}))
    lines.push(`${name}: ${figure(values[index])}`);
  if (mark.details || panel.bare) return lines.join("\n");
  for (const [, other] of tellingMarks(panel).filter(([, each]) => each.x)) {
    const i =
      other === mark || other.x[index] === mark.x[index] ? index : other.x.indexOf(mark.x[index]);
    if (i < 0 || i >= sizeOf(other) || !(other.name || other === mark)) continue;
    const from = other.base ? `${figure(other.base[i])} to ` : "";
    lines.push(`${other.name || panel.y.label || "value"}: ${from}${figure(other.y[i])}`);
  }
  return lines.join("\n");
}
