// The picture in an exported page, which holds all its frames. See page.py.
import { Film, unpack } from "./film.js";
import { Picture } from "./picture.js";

/**
 * @param {string} text Deflated bytes in base64.
 * @returns {Response}
 */
function inflate(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

/** @param {HTMLElement} element */
async function mount(element) {
  const parts = element.dataset.film.split(" ").map(inflate);
  delete element.dataset.film;
  const read = async (before, k) =>
    unpack(before, await parts[k].json(), new DataView(await parts[k + 1].arrayBuffer()));
  const film = new Film((await read(undefined, 0))[0]);
  film.frames = await read(film.live.scene, 2);
  new Picture(element, film).redraw();
}

document.querySelectorAll(".gsp-export[data-film]").forEach(mount);
