// Times an input from its event to the painted frame, inside the page.

const painted = () => new Promise((done) => requestAnimationFrame(() => afterPaint().then(done)));
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
const picture = () => document.querySelector(".gsp-picture");
const press = (element, key) =>
  element.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));

/** A task that is posted while a frame is drawn runs once that frame is painted. */
function afterPaint() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((done) => (port1.onmessage = done));
}

function when(test, root = document.body) {
  return new Promise((done) => {
    const observer = new MutationObserver(() => test() && (observer.disconnect(), done()));
    observer.observe(root, {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });
  });
}

/** For each stack, a promise of its next painted update. */
const UPDATES = {
  async explorer(root) {
    await when(() => root.dataset.current === "true", root);
    await afterPaint();
  },
  async label() {
    const label = document.querySelector(".probe-label");
    const before = label.textContent;
    await when(() => label.textContent !== before, label);
    await painted();
  },
  async interact() {
    const image = () => document.querySelector(".widget-interact img");
    const before = image().src;
    await when(() => image() && image().src !== before);
    await image().decode();
    await painted();
  },
};

/** Use a control for the k-th time, going back and forth around its opening value. */
function use(control, k) {
  const turn = k % 6 < 3 ? 1 : -1;
  const part = (selector) =>
    control.matches(selector) ? control : control.querySelector(selector);
  if (part(".noUi-handle"))
    return press(part(".noUi-handle"), turn > 0 ? "ArrowRight" : "ArrowLeft");
  if (part("input[type=range]")) {
    const slider = part("input[type=range]");
    control.opening ??= Number(slider.value);
    const away = [1, 2, 3, 2, 1, 0][k % 6];
    slider.value = control.opening + (control.opening >= 3 ? -away : away);
    return slider.dispatchEvent(new Event("input"));
  }
  if (part("select")) {
    const menu = part("select");
    control.opening ??= menu.selectedIndex;
    menu.selectedIndex = k % 2 ? control.opening : Number(control.opening === 0);
    return menu.dispatchEvent(new Event("change", { bubbles: true }));
  }
  if (part(".gsp-surface")) {
    const key = control.dataset.key === "]" && turn < 0 ? "[" : (control.dataset.key ?? "Enter");
    return press(part(".gsp-surface"), key);
  }
  return part("input, button").click();
}

async function rest(pause) {
  while (document.querySelector(".gsp-picture[data-busy=true]")) await sleep(20);
  // A random part keeps the inputs out of step with the display's frames.
  await sleep(pause + 17 * Math.random());
}

window.probe = {
  async times(control, stack, count) {
    const times = [];
    for (let k = 0; k < count; k++) {
      const surface = control.querySelector(".gsp-surface");
      if (surface) for (let n = 0; n < 3; n++) press(surface, "PageDown");
      await rest(120);
      const root = control.closest(".gsp-picture");
      const [update, start] = [UPDATES[stack](root), performance.now()];
      use(control, k);
      if (root?.dataset.current === "true") continue; // Nothing was sent, as at a slider's end.
      await update;
      times.push(performance.now() - start);
    }
    return times;
  },

  async firstPicture() {
    const [old, start] = [picture(), performance.now()];
    const run = window.jupyterapp.commands.execute("notebook:run-cell");
    const image = () => document.querySelector(".widget-interact img");
    const isDrawn = () => picture() !== old && picture()?.querySelector(".gsp-body canvas[width]");
    await when(() => isDrawn() || image());
    await image()?.decode();
    await afterPaint();
    const time = performance.now() - start;
    await run;
    return time;
  },
};
