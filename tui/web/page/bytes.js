// Base64 and compression.

export function fromBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

export const toBase64 = bytes => btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(''));

const through = (bytes, transform) => new Blob([bytes]).stream().pipeThrough(transform);

export const deflate = async bytes =>
  new Uint8Array(await new Response(through(bytes, new CompressionStream('deflate'))).arrayBuffer());

// Gives a Blob. It throws a RangeError as soon as that passes the limit.
export async function inflate(bytes, limit = Infinity) {
  const reader = through(bytes, new DecompressionStream('deflate')).getReader();
  const pieces = [];
  for (let size = 0, piece; (piece = (await reader.read()).value); pieces.push(piece))
    if ((size += piece.length) > limit) throw new RangeError();
  return new Blob(pieces);
}

// A part of the page, as a Blob.
export const unpack = async id => inflate(fromBase64(document.getElementById(id).textContent));
