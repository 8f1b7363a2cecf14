// Making elements. Text only ever goes in as text.

/**
 * @param {Element|null} parent
 * @param {string} tag
 * @param {string} className
 * @param {Record<string, string>} attributes
 * @returns {HTMLElement}
 */
export function add(parent, tag, className = "", attributes = {}) {
  const element = document.createElement(tag);
  element.className = className;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  parent?.append(element);
  return element;
}

/**
 * @param {Element} parent
 * @param {string} label
 * @param {string} icon An SVG path in a square of 16.
 * @param {() => void} onClick
 * @returns {HTMLButtonElement}
 */
export function addButton(parent, label, icon, onClick) {
  const button = add(parent, "button", "gsp-button", { type: "button" });
  button.innerHTML = '<svg viewBox="0 0 16 16" aria-hidden="true"><path/></svg>';
  button.addEventListener("click", onClick);
  setButton(button, label, icon);
  return button;
}

/**
 * @param {Element} parent
 * @param {string} text
 * @param {() => void} onClick
 * @returns {HTMLButtonElement}
 */
export function addTextButton(parent, text, onClick) {
  const button = add(parent, "button", "gsp-text-button", { type: "button" });
  button.append(text);
  button.addEventListener("click", onClick);
  return button;
}

/**
 * @param {HTMLButtonElement} button
 * @param {string} label
 * @param {string} icon
 */
export function setButton(button, label, icon) {
  button.title = label;
  button.setAttribute("aria-label", label);
  button.querySelector("path").setAttribute("d", icon);
}

/**
 * Set an element's text, without making the page lay itself out again if it is the same.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 * @returns {number}
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}
