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
  async explorer() {
    const stamp = () => `${picture().dataset.version} ${picture().dataset.frame}`;
    const before = stamp();
    await when(() => stamp() !== before && picture().dataset.frame, picture());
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
  async ipympl() {
    const { prototype } = CanvasRenderingContext2D;
    const { drawImage } = prototype;
    await new Promise((done) => {
      prototype.drawImage = function (source, ...place) {
        drawImage.call(this, source, ...place);
        if (source instanceof HTMLImageElement) done();
      };
    });
    prototype.drawImage = drawImage;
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
    slider.value = control.opening + (control.opening ? -1 : 1) * (1 - (k % 2));
    return slider.dispatchEvent(new Event("input"));
  }
  if (part("select")) {
    const menu = part("select");
    control.opening ??= menu.selectedIndex;
    menu.selectedIndex = k % 2 ? control.opening : Number(control.opening === 0);
    return menu.dispatchEvent(new Event("change", { bubbles: true }));
  }
  if (part(".gsp-surface")) return press(part(".gsp-surface"), "Enter");
  return (part("input") ?? control).click();
}

async function rest(pause) {
  const isIdle = () => !picture() || picture().querySelector(".gsp-busy").hidden;
  while (!isIdle()) await sleep(20);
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
      const [update, start] = [UPDATES[stack](), performance.now()];
      use(control, k);
      await update;
      times.push(performance.now() - start);
    }
    return times;
  },

  /** Frames a second, stepping as fast as they are painted. */
  async stepping() {
    const slider = picture().querySelector("input");
    const start = performance.now();
    for (let k = 0; k < 60; k++) {
      const update = UPDATES.explorer();
      slider.value = (Number(slider.value) + 1) % (Number(slider.max) + 1);
      slider.dispatchEvent(new Event("input"));
      await update;
    }
    return 60_000 / (performance.now() - start);
  },

  /** Milliseconds from the end of a one-second drag to the last frame that it causes. */
  async drag(control) {
    let last = 0;
    const observer = new MutationObserver(() => (last = performance.now()));
    observer.observe(picture().querySelector(".gsp-caption"), { childList: true });
    const start = performance.now();
    for (let k = 0; performance.now() - start < 1000; k++) {
      press(control.querySelector(".noUi-handle"), k % 22 < 12 ? "ArrowRight" : "ArrowLeft");
      await sleep(16);
    }
    const end = performance.now();
    await sleep(1500);
    await rest(300);
    observer.disconnect();
    return Math.max(last - end, 0);
  },

  async firstPicture() {
    const [old, start] = [picture(), performance.now()];
    const run = window.jupyterapp.commands.execute("notebook:run-cell");
    await when(() => picture() !== old && picture()?.querySelector(".gsp-body canvas[width]"));
    await afterPaint();
    const time = performance.now() - start;
    await run;
    return time;
  },

  /** Add to the kernel's round trip, as the way to a distant server does. */
  delay(ms) {
    window.plainSend ??= WebSocket.prototype.send;
    const late = function (data) {
      setTimeout(() => window.plainSend.call(this, data), ms);
    };
    WebSocket.prototype.send = ms ? late : window.plainSend;
  },
};
