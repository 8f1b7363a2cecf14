// A widget or an exported page must be one script. This turns the text of each module in this
// folder into a real module, whose imports point at the others. See script() in wire.py.

/**
 * @param {Record<string, string>} sources The text of each module and of the style sheet, by its file name.
 * @param {string} entry
 * @returns {Promise<object>} The module `entry`.
 */
export function link(sources, entry) {
  const addresses = {};
  const addressOf = (name) => {
    if (addresses[name]) return addresses[name];
    const text = sources[name].replace(/from "\.\/(.+)"/g, (_, to) => `from "${addressOf(to)}"`);
    const blob = new Blob([`${text}\n//# sourceURL=gsptutor/${name}`], { type: "text/javascript" });
    return (addresses[name] = URL.createObjectURL(blob));
  };
  // All the figures of a page share one copy.
  const loaded = (globalThis.gsptutorModules ??= new Map());
  const key = entry + JSON.stringify(sources);
  if (!loaded.has(key)) {
    document.head.appendChild(document.createElement("style")).append(sources["picture.css"]);
    loaded.set(key, import(addressOf(entry)));
  }
  return loaded.get(key);
}
