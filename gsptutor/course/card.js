/**
 * Make a card's buttons work. Python has written every reply, so this only shows and hides them.
 * @param {HTMLElement} card
 * @param {(choice: string) => void} [report] Told of each choice that is made here.
 * @returns {(choice: string) => void} Shows a choice.
 */
function wire(card, report) {
  const form = card.querySelector("form");
  const buttons = card.querySelectorAll("button[value]");

  function show(choice) {
    card.dataset.choice = choice;
    for (const part of card.querySelectorAll("[data-after]")) {
      const { after } = part.dataset;
      const guessed = after === "guess" && choice && choice !== "skip";
      part.hidden = !(after === choice || (after === "*" && choice) || guessed);
    }
    for (const button of card.querySelectorAll(".gsp-choice")) {
      button.ariaPressed = String(button.value === choice);
    }
    const named = [...card.querySelectorAll("option, .gsp-choice")].find((e) => e.value === choice);
    const said = named ? named.cloneNode(true).childNodes : [choice];
    card.querySelector(".gsp-said")?.replaceChildren(...said);
  }

  function choose(choice) {
    show(choice);
    report?.(choice);
  }

  buttons.forEach((button) => button.addEventListener("click", () => choose(button.value)));
  form?.addEventListener("input", ({ target }) => {
    for (const twin of form.querySelectorAll("input")) {
      if (twin !== target) twin.value = target.value;
    }
  });
  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    choose(form.elements.guess.value);
  });
  card.addEventListener("gsp-click", ({ detail }) => card.dataset.choice || choose(String(detail)));
  show("");
  return show;
}

export default {
  render({ model, el }) {
    const card = el.appendChild(document.createElement("div"));
    card.className = "gsp-card";
    card.innerHTML = `${model.get("html")}<p class="gsp-unsaved" role="alert" hidden>
      This answer is not yet in the notebook. Run this cell again to record it.</p>`;
    // JupyterLab would take a slider's arrow keys, and letters that delete or move the cell.
    card.addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey || event.key === "Escape")) event.stopPropagation();
    });
    const show = wire(card, (choice) => {
      model.set("choice", choice);
      model.save_changes();
    });

    // Once the page has been reloaded, the kernel can no longer change the cell's output.
    function checkReceipt() {
      const [outputs, choice] = [el.closest(".jp-OutputArea"), model.get("choice")];
      const due = model.get("receipt") && choice && outputs;
      card.lastChild.hidden = !due || Boolean(outputs.querySelector(`.gsp-receipt-${choice}`));
    }

    const timer = setInterval(checkReceipt, 1500);
    model.on("change:choice", () => show(model.get("choice")));
    show(model.get("choice"));
    return () => clearInterval(timer);
  },
};
