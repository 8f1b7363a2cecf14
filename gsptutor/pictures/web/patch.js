// Python sends a frame as a patch to the one before. See wire.py for the format.

const ARRAYS = {
  uint8: Uint8Array,
  uint16: Uint16Array,
  float32: Float32Array,
  float64: Float64Array,
};

/**
 * @param {[string, ArrayBufferView]} packed An array's type and bytes.
 * @returns {ArrayLike<number>}
 */
export function unpacked([type, { buffer, byteOffset, byteLength }]) {
  return new ARRAYS[type](buffer.slice(byteOffset, byteOffset + byteLength));
}

/**
 * Return a patched copy. Untouched parts keep their identity, so they need no redrawing.
 * @param {object|undefined} old
 * @param {object} patch
 * @param {(packed: Array) => *} unpack What to make of an array.
 * @returns {object}
 */
export function patched(old, patch, unpack = unpacked) {
  const result = { ...old };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else if (typeof value !== "object" || Array.isArray(value)) result[key] = value;
    else if (value.$) result[key] = unpack(value.$);
    else result[key] = patched(result[key], value, unpack);
  }
  return result;
}
