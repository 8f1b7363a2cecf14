// The main slider and its buttons. They only choose which of Python's frames is on view.
import { add, addButton, setButton, setText } from "./dom.js";

const PLAY = ["Play", "M4 2l10 6-10 6z"];
const PAUSE = ["Pause", "M3 2h4v12H3zM9 2h4v12H9z"];

export class Transport {
  /**
   * @param {Element} parent
   * @param {import("./film.js").Film} film
   * @param {(position: number) => void} seek
   */
  constructor(parent, film, seek) {
    Object.assign(this, { film, seek, timer: 0, drawn: null });
    this.element = add(parent, "div", "gsp-transport");
    this.toggle = addButton(this.element, ...PLAY, () => (this.timer ? this.pause() : this.play()));
    this.toggle.classList.add("gsp-play");
    addButton(this.element, "Step back", "M3 3h2v10H3zM13 3v10L6 8z", () =>
      this.jump(film.position - 1),
    );
    addButton(this.element, "Step forward", "M11 3h2v10h-2zM3 3v10l7-5z", () =>
      this.jump(film.position + 1),
    );
    const label = add(this.element, "label");
    this.name = add(label, "span");
    this.slider = add(label, "input", "", { type: "range", min: "0" });
    this.slider.addEventListener("input", () => this.jump(Number(this.slider.value)));
    this.readout = add(this.element, "span", "gsp-readout");
  }

  /** @returns {number} */
  get last() {
    return this.film.live.reel.length - 1;
  }

  /** @param {number} position */
  jump(position) {
    this.pause();
    if (position >= 0 && position <= this.last) this.seek(position);
  }

  play() {
    if (this.film.position >= this.last) this.seek(0);
    setButton(this.toggle, ...PAUSE);
    // Waiting for each frame means that none is skipped or blank, however slow the machine.
    this.timer = setInterval(() => {
      if (this.film.position >= this.last) this.pause();
      else if (this.drawn === this.film.position) this.seek(this.film.position + 1);
    }, 1000 / this.film.live.reel.rate);
  }

  pause() {
    if (!this.timer) return;
    clearInterval(this.timer);
    this.timer = 0;
    setButton(this.toggle, ...PLAY);
  }

  draw() {
    const { film, slider } = this;
    this.drawn = film.ready ? film.position : null;
    this.element.style.visibility = this.last > 0 ? "" : "hidden";
    setText(this.name, film.live.reel.label);
    setText(this.readout, film.scene.readout);
    if (slider.max !== String(this.last)) slider.max = this.last;
    slider.value = film.position;
    slider.setAttribute("aria-valuetext", film.scene.readout);
  }
}
