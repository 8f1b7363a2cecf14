// A figure in an exported page, which holds a frame for each choice of its controls. See page.py.
import { Figure } from "./figure.js";
import { patched, unpacked } from "./patch.js";

/**
 * @param {string} text Deflated bytes in base64.
 * @returns {Response}
 */
function inflate(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

/**
 * Return the stop that an event leads to. A stop's key is a dragged value, or the points that
 * have been clicked; a slider or a menu reports its stop itself.
 * @param {Array} keys
 * @param {number} now
 * @param {{index: number, value?: number}} event
 * @returns {number}
 */
function nextStop(keys, now, { index, value }) {
  if (value !== undefined) {
    const gaps = keys.map((key) => Math.abs(key - value));
    return gaps.indexOf(Math.min(...gaps));
  }
  if (!Array.isArray(keys[0])) return index;
  const clicked = keys[now].includes(index)
    ? keys[now].filter((point) => point !== index)
    : [...keys[now], index].sort((a, b) => a - b);
  const find = (points) => keys.findIndex((key) => String(key) === String(points));
  return [find(clicked), find([index]), now].find((stop) => stop >= 0);
}

/** A Source of stored frames. */
class Film {
  isBehind = false;

  /**
   * @param {{patches: object[], dials: [string, Array, number][]}} contents
   * @param {Uint8Array} arrays
   */
  constructor({ patches: [opening, ...patches], dials }, arrays) {
    this.unpack = ([type, range]) => unpacked([type, arrays.subarray(...range)]);
    this.frame = this.opening = patched(undefined, opening, this.unpack);
    Object.assign(this, { patches, dials, stops: dials.map(([, , start]) => start) });
  }

  /** @param {object} event */
  send(event) {
    const { dials } = this;
    this.stops = dials.map(([name, keys, start], k) => {
      if (event.tool === "reset") return start;
      return name === event.name ? nextStop(keys, this.stops[k], event) : this.stops[k];
    });
    const number = this.stops.reduce((sum, stop, k) => sum * dials[k][1].length + stop, 0);
    this.frame = patched(this.opening, this.patches[number] ?? {}, this.unpack);
    this.figure.redraw();
  }
}

class ExportedFigure extends HTMLElement {
  async connectedCallback() {
    if (!this.dataset.film) return;
    const [contents, arrays] = this.dataset.film.split(" ").map(inflate);
    delete this.dataset.film;
    const film = new Film(await contents.json(), new Uint8Array(await arrays.arrayBuffer()));
    film.figure = new Figure(this, film);
  }
}

// As an element of its own, a figure also starts when it is added to the page later.
if (!customElements.get("gsp-figure")) customElements.define("gsp-figure", ExportedFigure);
