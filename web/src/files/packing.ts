// Bytes as short text that is safe in a link: zlib, then base64url.

/** Deflate shrinks by 1,032 to 1 at best, so no link that the page makes holds as much. */
const MOST_BYTES = 8 << 20;
/** A browser inflates all that it is handed at once, before the limit can be checked. */
const SLICE_BYTES = 1024;

function slices(bytes: Uint8Array<ArrayBuffer>): ReadableStream<Uint8Array<ArrayBuffer>> {
  let at = 0;
  return new ReadableStream({
    pull(output) {
      if (at < bytes.length) output.enqueue(bytes.subarray(at, (at += SLICE_BYTES)));
      else output.close();
    },
  });
}

export async function pack(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const stream = new Blob([bytes]).stream().pipeThrough(new CompressionStream("deflate"));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  const text = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpack(text: string): Promise<Uint8Array<ArrayBuffer>> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) output.error();
      else output.enqueue(chunk);
    },
  });
  try {
    const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    const stream = slices(packed).pipeThrough(new DecompressionStream("deflate"));
    return new Uint8Array(await new Response(stream.pipeThrough(limit)).arrayBuffer());
  } catch {
    throw new Error(
      size > MOST_BYTES
        ? `the link holds more than ${MOST_BYTES >> 20} MB. Open the map as a file`
        : "the link is damaged, or was cut short. Copy all of it again",
    );
  }
}
