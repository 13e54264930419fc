// Bytes as short text that is safe in a link: zlib, then base64url.

/** A browser inflates all that it is handed at once, before the limit can be checked. */
const SLICE_BYTES = 1024;
/** Few enough to pass as the arguments of one call. */
const ARGUMENTS = 8192;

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
  let binary = "";
  for (let at = 0; at < packed.length; at += ARGUMENTS) {
    binary += String.fromCharCode(...packed.subarray(at, at + ARGUMENTS));
  }
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpack(text: string, mostBytes: number): Promise<Uint8Array<ArrayBuffer>> {
  let size = 0;
  const parts: BlobPart[] = [];
  try {
    const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    const reader = slices(packed).pipeThrough(new DecompressionStream("deflate")).getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      size += part.value.length;
      if (size > mostBytes) throw new RangeError();
      parts.push(part.value);
    }
    return new Uint8Array(await new Blob(parts).arrayBuffer());
  } catch {
    throw new Error(
      size > mostBytes
        ? `the link holds more than ${mostBytes >> 20} MB. Open the map as a file`
        : "the link is damaged, or was cut short. Copy all of it again",
    );
  }
}
