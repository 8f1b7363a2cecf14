// The upload button, and the panel that shows a file's first rows and the menus for reading it.

/**
 * @param {string} tag
 * @param {object} properties
 * @param {...(Node|string)} children Text is added as text, never as markup.
 */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** A button that sends one file to the kernel, or only its name and size if it is too large. */
function fileButton(model, label, role) {
  const input = make("input", { type: "file", hidden: true });
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (!file) return;
    const buffers = file.size <= model.get("limit") ? [await file.arrayBuffer()] : [];
    model.send({ name: file.name, size: file.size, role }, undefined, buffers);
    input.value = "";
  });
  return [button(label, () => input.click()), input];
}

function button(label, onclick) {
  return make("button", { className: "gsp-upload", type: "button", onclick }, label);
}

function preview({ name, size, header, roles, rows }) {
  const headings = header.map((text, k) =>
    make("th", { scope: "col" }, ...(roles[k] ? [make("span", {}, roles[k])] : []), text),
  );
  const lines = rows.map((row) =>
    make("tr", {}, ...header.map((_, k) => make("td", {}, row[k] ?? ""))),
  );
  const caption = make("caption", {}, `${name} (${size})`);
  const table = make("table", {}, caption, make("tr", {}, ...headings), ...lines);
  return make("div", { className: "gsp-upload-table", tabIndex: 0 }, table);
}

function menu(model, { key, label, entries, shown, asked }) {
  const select = make("select", { name: key }, ...entries.map((entry) => new Option(entry, entry)));
  if (shown === null) select.prepend(make("option", { disabled: true, value: "" }, "choose…"));
  select.value = shown ?? "";
  select.onchange = () => model.send({ menu: key, entry: select.value });
  return make("label", { className: asked ? "gsp-asked" : "" }, label, select);
}

function controls(model, form) {
  const typed = make("input", { name: "typed", value: form.typed, placeholder: "name=value" });
  typed.onchange = () => model.send({ typed: typed.value });
  const row = make(
    "div",
    { className: "gsp-upload-row" },
    ...form.menus.map((m) => menu(model, m)),
  );
  row.append(make("label", {}, "Keywords", typed));
  if (form.takesNodes) row.append(...fileButton(model, "Add a node table…", "node_table"));
  if (form.nodeTable) {
    row.append(button("Remove the node table", () => model.send({ remove: "node_table" })));
  }
  return row;
}

function renderPanel(model, el) {
  const [title, body] = [make("summary", {}), make("div", {})];
  // MathJax would take the dollar signs in a user's text for formulas.
  const panel = make(
    "details",
    { className: "gsp-upload-panel mathjax_ignore tex2jax_ignore" },
    title,
    body,
  );
  const draw = () => {
    const form = model.get("form");
    const [first, ...notes] = (form.summary ?? "").split("\n");
    const focused = panel.contains(document.activeElement) && document.activeElement.name;
    Object.assign(panel, { hidden: !Object.keys(form).length, open: true });
    title.textContent = first || "Your file";
    body.replaceChildren(make("p", { role: "alert" }, form.message ?? ""));
    if (!form.menus) return;
    const said = make("p", { className: "gsp-upload-notes" }, notes.join("\n"));
    body.append(
      controls(model, form),
      make("div", { className: "gsp-upload-row" }, ...form.tables.map(preview), said),
      make("code", {}, form.code ?? ""),
    );
    if (focused) body.querySelector(`[name=${focused}]`)?.focus();
  };
  model.on("change:form", draw);
  draw();
  el.append(panel);
  return () => model.off("change:form", draw);
}

export default {
  /** @param {{model: object, el: HTMLElement}} context */
  render({ model, el }) {
    if (!model.get("label")) return renderPanel(model, el);
    el.append(...fileButton(model, model.get("label"), "path"));
  },
};
