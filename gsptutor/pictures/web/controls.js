// Sliders, menus and buttons. They show what Python describes, and report a place in its lists.
// They are ours, and not those of ipywidgets, so that exported pages have the very same ones.
import { add, addButton, addTextButton, setButton, setText } from "./dom.js";

/**
 * @typedef {object} Spec A control, as controls.py describes it.
 * @property {string} name
 * @property {"slider"|"play"|"menu"|"check"|"text"|"button"|"answer"} kind
 * @property {string} label
 * @property {number} index
 * @property {number} count
 * @property {string} text
 * @property {string[]} titles
 */

/**
 * Build a control, and return what updates it. It leaves the position alone while that is the
 * student's, which Python has yet to catch up with.
 * @typedef {(parent: Element, send: (event: object) => void, figure: object) =>
 *   (spec: Spec, isBehind: boolean) => void} Builder
 */

const PLAY = ["Play", "M4 2l10 6-10 6z"];
const PAUSE = ["Pause", "M3 2h4v12H3zM9 2h4v12H9z"];

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @returns {[HTMLElement, HTMLElement]} The label's text, and the input.
 */
function labelled(parent, tag, attributes) {
  const label = add(parent, "label");
  return [add(label, "span"), add(label, tag, "", attributes)];
}

/** @type {Builder} */
function slider(parent, send) {
  const [name, input] = labelled(parent, "input", { type: "range", min: "0" });
  const readout = add(parent, "span", "gsp-readout");
  input.addEventListener("input", () => send({ index: Number(input.value) }));
  return ({ label, index, count, text }, isBehind) => {
    setText(name, label);
    setText(readout, text);
    input.setAttribute("aria-valuetext", text);
    if (input.max !== String(count - 1)) input.max = count - 1;
    if (!isBehind) input.value = index;
  };
}

/** @type {Builder} */
function play(parent, send, figure) {
  let [timer, rate] = [0, 1];
  const go = (index) => {
    input.value = index;
    send({ index: Number(input.value) });
  };
  const pause = () => {
    clearInterval(timer);
    timer = 0;
    figure.isPlaying = false;
    setButton(toggle, ...PLAY);
  };
  const start = () => {
    if (input.value === input.max) go(0);
    figure.isPlaying = true;
    setButton(toggle, ...PAUSE);
    // Waiting for each frame means that none is skipped, however slow the machine.
    timer = setInterval(() => {
      if (input.value === input.max || !parent.isConnected) pause();
      else if (figure.isCurrent) go(Number(input.value) + 1);
    }, 1000 / rate);
  };
  const step = (by) => () => {
    pause();
    go(Number(input.value) + by);
  };
  const toggle = addButton(parent, ...PLAY, () => (timer ? pause() : start()));
  toggle.classList.add("gsp-toggle");
  addButton(parent, "Step back", "M3 3h2v10H3zM13 3v10L6 8z", step(-1));
  addButton(parent, "Step forward", "M11 3h2v10h-2zM3 3v10l7-5z", step(1));
  const update = slider(parent, send);
  const input = parent.querySelector("input");
  input.addEventListener("input", pause);
  return (spec, isBehind) => {
    rate = spec.rate;
    update(spec, isBehind);
  };
}

/** @type {Builder} */
function menu(parent, send) {
  const [name, select] = labelled(parent, "select", {});
  select.addEventListener("change", () => send({ index: select.selectedIndex }));
  let shown;
  return ({ label, titles, index }, isBehind) => {
    setText(name, label);
    if (titles !== shown) select.replaceChildren(...titles.map((title) => new Option(title)));
    if (titles !== shown || !isBehind) select.selectedIndex = index;
    shown = titles;
  };
}

/** @type {Builder} */
function check(parent, send) {
  const [name, box] = labelled(parent, "input", { type: "checkbox" });
  box.after(name);
  box.addEventListener("change", () => send({ index: Number(box.checked) }));
  return ({ label, index }, isBehind) => {
    setText(name, label);
    if (!isBehind) box.checked = Boolean(index);
  };
}

/** @type {Builder} */
function text(parent, send) {
  const [name, input] = labelled(parent, "input", { type: "text" });
  input.addEventListener("input", () => send({ text: input.value }));
  return (spec, isBehind) => {
    setText(name, spec.label);
    if (!isBehind && input !== document.activeElement) input.value = spec.text;
  };
}

/** @type {Builder} */
function button(parent, send) {
  const element = addTextButton(parent, "", () => send({}));
  return ({ label }) => setText(element, label);
}

const BUILDERS = { slider, play, menu, check, text, button, answer: button };

export class Controls {
  /** @param {import("./figure.js").Figure} figure */
  constructor(figure) {
    Object.assign(this, { figure, built: new Map() });
    this.element = add(figure.root, "div", "gsp-controls");
  }

  /**
   * @param {Spec[]} specs
   * @param {boolean} isBehind
   */
  draw(specs, isBehind) {
    const before = this.built;
    const keyed = specs.map((spec) => [`${spec.kind} ${spec.name}`, spec]);
    this.built = new Map(keyed.map(([key, spec]) => [key, before.get(key) ?? this.build(spec)]));
    for (const [key, { element }] of before) if (!this.built.has(key)) element.remove();
    keyed.forEach(([key, spec], place) => {
      const { element, update } = this.built.get(key);
      // Moving an element would take the focus from it, so only those out of place are moved.
      const present = this.element.children[place];
      if (present !== element) this.element.insertBefore(element, present);
      element.title = spec.help;
      update(spec, isBehind && before.has(key));
    });
  }

  /**
   * @param {Spec} spec
   * @returns {{element: HTMLElement, update: Function}}
   */
  build({ name, kind }) {
    const element = add(null, "div", `gsp-control gsp-${kind}-control`, { "data-control": name });
    const send = (event) => this.figure.send({ name, ...event }, BUILDERS[kind] !== button);
    return { element, update: BUILDERS[kind](element, send, this.figure) };
  }
}
