// Under a figure: what a click does, the progress of slow work, and undo, copy and save.
import { add, addButton, addTextButton, setText } from "./dom.js";

const TOOLS = {
  undo: ["Undo", "M6 2L1 6l5 4V7h4a2.5 2.5 0 010 5H7v2h3a4.5 4.5 0 000-9H6z"],
  redo: ["Redo", "M10 2l5 4-5 4V7H6a2.5 2.5 0 000 5h3v2H6a4.5 4.5 0 010-9h4z"],
  reset: ["Reset", "M2 1v5h5L5.2 4.2A4.5 4.5 0 113.5 8h-2A6.5 6.5 0 103.8 2.8z"],
  code: [
    "Copy as code",
    "M5 3L0 8l5 5 1.4-1.4L2.8 8l3.6-3.6zM11 3l5 5-5 5-1.4-1.4L13.2 8 9.6 4.4z",
  ],
  save: ["Save the figure", "M7 1h2v7h3l-4 4-4-4h3zM2 13h12v2H2z"],
  presenter: ["Presenter size", "M1 2h14v10H9v1h3v2H4v-2h3v-1H1zM3 4v6h10V4z"],
};
const FORMATS = ["png", "svg", "pdf", "html", "csv"];

export class Tools {
  /** @param {import("./figure.js").Figure} figure */
  constructor(figure) {
    const use = (tool, more) => figure.send({ tool, ...more });
    const foot = add(figure.root, "div", "gsp-foot");
    this.hint = add(foot, "span", "gsp-hint");
    this.busy = add(foot, "span", "gsp-busy");
    this.task = add(this.busy, "span");
    this.progress = add(this.busy, "progress", "", { "aria-label": "Progress" });
    addTextButton(this.busy, "Stop", () => use("stop"));
    const row = add(foot, "span", "gsp-toolbar");
    this.buttons = Object.entries(TOOLS).map(([tool, look]) => {
      const press = () => (tool === "save" ? this.offer(this.formats) : use(tool));
      return [tool, addButton(row, ...look, press)];
    });
    this.formats = add(figure.root, "div", "gsp-tray", { hidden: "" });
    this.formats.append("Save what is on view as");
    for (const format of FORMATS) {
      const button = addTextButton(this.formats, format.toUpperCase(), () => {
        use("save", { format });
        this.formats.hidden = true;
      });
      this.buttons.push([format, button]);
    }
    this.copied = add(figure.root, "div", "gsp-tray", { hidden: "" });
    this.outcome = add(this.copied, "span", "", { role: "status" });
    this.code = add(this.copied, "textarea", "", { readonly: "", "aria-label": "The code" });
    addTextButton(this.copied, "Close", () => (this.copied.hidden = true));
    this.earlier = add(figure.root, "div", "gsp-tray", { hidden: "" });
    this.earlier.append("You worked on this figure before.");
    addTextButton(this.earlier, "Bring my work back", () => use("restore"));
    addTextButton(this.earlier, "No, thanks", () => use("dismiss"));
  }

  /** @param {HTMLElement} tray */
  offer(tray) {
    tray.hidden = !tray.hidden;
  }

  /** @param {{hint?: string, busy?: [string, number], tools?: Record<string, boolean>}} frame */
  draw({ hint = "", busy, tools = {} }) {
    setText(this.hint, hint);
    this.busy.hidden = !busy;
    if (busy) setText(this.task, busy[0]);
    if (busy?.[1]) this.progress.value = busy[1];
    else this.progress.removeAttribute("value");
    for (const [tool, button] of this.buttons)
      Object.assign(button, { hidden: !(tool in tools), disabled: !tools[tool] });
    this.earlier.hidden = !tools.restore;
  }

  /** @param {string} code */
  async copy(code) {
    Object.assign(this.code, { value: code, rows: Math.min(code.split("\n").length, 8) });
    this.copied.hidden = false;
    try {
      await navigator.clipboard.writeText(code);
      setText(this.outcome, "Copied:");
    } catch {
      setText(this.outcome, "Copy this:"); // Pages that are not on HTTPS have no clipboard.
      this.code.select();
    }
  }

  /**
   * @param {string} name
   * @param {ArrayBufferView} bytes
   */
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes]));
    add(null, "a", "", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
