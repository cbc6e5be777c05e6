-- The part of boceto_link.mjs that writes and reads records.
return [==[
// ---- Records ----

const utf8 = (text) => new TextEncoder().encode(text);

function joined(pieces) {
  const bytes = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  pieces.reduce((at, piece) => (bytes.set(piece, at), at + piece.length), 0);
  return bytes;
}

function record(type, values) {
  const numbers = values.flatMap((value) => (typeof value === "string" ? [utf8(value).length, ...utf8(value)] : +value));
  const view = new DataView(new ArrayBuffer(4 + 9 * numbers.length));
  let at = 4;
  for (const number of numbers) {
    const size = !Object.is(number & 65535, number) ? 8 : number > 253 ? 2 : 0;
    view.setUint8(at, size === 8 ? 255 : size ? 254 : number);
    if (size) view[size === 8 ? "setFloat64" : "setUint16"](at + 1, number, true);
    at += 1 + size;
  }
  view.setUint32(0, type + 256 * (at - 4), true);
  return new Uint8Array(view.buffer, 0, at);
}

/** The numbers of a record, or none if the last is cut. */
function numbersOf(bytes) {
  const [view, numbers] = [new DataView(bytes.buffer, bytes.byteOffset, bytes.length), []];
  for (let at = 0, size = 0; at < bytes.length; at += 1 + size) {
    size = bytes[at] === 255 ? 8 : bytes[at] === 254 ? 2 : 0;
    if (at + size >= bytes.length) return [];
    numbers.push(size ? view[size === 8 ? "getFloat64" : "getUint16"](at + 1, true) : bytes[at]);
  }
  return numbers;
}

]==]
