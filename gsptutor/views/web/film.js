// The frames that Python has sent, and which of them is on view. See wire.py for the format.

const ARRAYS = {
  uint8: Uint8Array,
  uint16: Uint16Array,
  float32: Float32Array,
  float64: Float64Array,
};

/**
 * Return a patched copy. Untouched parts keep their identity, so they need no redrawing.
 * @param {object|undefined} old
 * @param {object} patch
 * @param {ArrayBuffer} buffer
 * @returns {object}
 */
function patched(old, patch, buffer) {
  const result = { ...old };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else if (typeof value !== "object" || Array.isArray(value)) result[key] = value;
    else if (value.$) result[key] = new ARRAYS[value.$[0]](buffer, value.$[1], value.$[2]);
    else result[key] = patched(result[key], value, buffer);
  }
  return result;
}

/**
 * Apply patches in turn, and return each result.
 * @param {object|undefined} before
 * @param {object[]} patches
 * @param {ArrayBufferView} bytes
 * @returns {object[]}
 */
export function unpack(before, patches, bytes) {
  const buffer = bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.byteLength);
  return patches.map((patch) => (before = patched(before, patch, buffer)));
}

export class Film extends EventTarget {
  /** @param {object} live The frame that Python sent last, with its position and reel. */
  constructor(live) {
    super();
    this.live = live;
    this.position = live.position;
    /** @type {object[]} */
    this.frames = [];
    this.error = "";
    /** @type {[string, number]|[]} */
    this.busy = [];
  }

  /** @returns {object} The scene to draw. */
  get scene() {
    const isLive = this.position === this.live.position;
    return (!isLive && this.frames[this.position]) || this.live.scene;
  }

  /** @returns {boolean} Whether the scene on view is the one that the slider points to. */
  get ready() {
    return this.position === this.live.position || this.position < this.frames.length;
  }

  /** @param {Partial<Film>} changes */
  change(changes) {
    if (changes.live && changes.live.reel.version !== this.live.reel.version) this.frames = [];
    Object.assign(this, changes);
    this.dispatchEvent(new Event("change"));
  }
}
