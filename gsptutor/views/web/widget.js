// The picture as a Jupyter widget: frames in from the kernel, gestures out. See canvas.py.
import { Film, unpack } from "./film.js";
import { Picture } from "./picture.js";

/** Frames are fetched once the other controls have rested for this many milliseconds. */
const REST = 300;

/**
 * Keep a film in step with the kernel.
 * @param {object} model
 * @returns {{film: Film, stop: () => void}}
 */
function follow(model) {
  const opening = model.get("_opening");
  const film = new Film(unpack(undefined, opening.patches, opening.buffer)[0]);
  let [serial, timer] = [0, 0];
  const fetchFrames = (delay) => {
    clearTimeout(timer);
    const { version, length } = film.live.reel;
    const ask = () => model.send({ type: "frames", version, first: film.frames.length });
    if (length > 1 && film.frames.length < length) timer = setTimeout(ask, delay);
  };
  model.on("msg:custom", ({ type, patches, first, serial: sent }, [bytes]) => {
    if (type === "frames") {
      if (sent !== serial || first !== film.frames.length) return;
      film.change({ frames: [...film.frames, ...unpack(film.live.scene, patches, bytes)] });
      fetchFrames(0);
    } else if (type === "whole" || sent === serial + 1) {
      const { version } = film.live.reel;
      film.change({ live: unpack(type === "whole" ? undefined : film.live, patches, bytes)[0] });
      serial = sent;
      if (film.live.reel.version !== version || type === "whole") fetchFrames(REST);
    } else {
      model.send({ type: "hello", serial });
    }
  });
  for (const name of ["position", "error", "busy"]) {
    const copy = () => film.change({ [name]: model.get(name) });
    model.on(`change:${name}`, copy);
    copy();
  }
  model.send({ type: "hello", serial });
  fetchFrames(REST);
  return { film, stop: () => clearTimeout(timer) };
}

/**
 * Give the ipywidgets sliders beside the picture the names and values that screen readers need.
 * @param {Element} element
 * @returns {MutationObserver} What keeps them up to date.
 */
function labelSliders(element) {
  const row = element.closest(".gsp-explorer")?.querySelector(".gsp-controls");
  const label = () => {
    for (const slider of row?.querySelectorAll(".widget-slider") ?? []) {
      const handle = slider.querySelector(".noUi-handle");
      handle?.setAttribute("aria-label", slider.querySelector("label").textContent);
      const readout = slider.querySelector(".widget-readout");
      handle?.setAttribute("aria-valuetext", readout.textContent);
      readout?.removeAttribute("contenteditable"); // A SelectionSlider ignores what is typed there.
      slider.dataset.lmSuppressShortcuts = "true";
    }
  };
  const observer = new MutationObserver(label);
  if (row) observer.observe(row, { childList: true, subtree: true });
  label();
  return observer;
}

export default () => {
  let film;
  return {
    /** @param {{model: object}} context */
    initialize({ model }) {
      const link = follow(model);
      film = link.film;
      return link.stop;
    },

    /** @param {{model: object, el: HTMLElement}} context */
    render({ model, el }) {
      const save = (name, value) => {
        model.set(name, value);
        model.save_changes();
      };
      const picture = new Picture(el, film, {
        seek: (position) => save("position", position),
        drag: (...drag) => save("dragged", [...drag, Date.now()]),
        // A message can overtake a trait, so a click says which frame it was made on.
        click: (action, index, shift) => {
          const frame = { version: film.live.reel.version, position: film.position };
          model.send({ type: "click", action, index, shift, ...frame });
        },
        stop: () => model.send({ type: "stop" }),
      });
      // The picture gets a size once it is on the page, beside the controls.
      let labeller;
      const observer = new ResizeObserver(() => {
        labeller?.disconnect();
        labeller = labelSliders(el);
      });
      observer.observe(picture.root);
      return () => {
        observer.disconnect();
        labeller?.disconnect();
        picture.remove();
      };
    },
  };
};
