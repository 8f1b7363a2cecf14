// A button that sends one file to the kernel, or only its name and size if it is too large.

export default {
  /** @param {{model: object, el: HTMLElement}} context */
  render({ model, el }) {
    const button = Object.assign(document.createElement("button"), {
      className: "gsp-upload",
      type: "button",
      textContent: model.get("label"),
      title: model.get("help"),
    });
    const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
    button.addEventListener("click", () => input.click());
    input.addEventListener("change", async () => {
      const [file] = input.files;
      if (!file) return;
      const buffers = file.size <= model.get("limit") ? [await file.arrayBuffer()] : [];
      model.send({ name: file.name, size: file.size }, undefined, buffers);
      input.value = "";
    });
    el.append(button, input);
  },
};
