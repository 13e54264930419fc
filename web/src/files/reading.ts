// A user's file as the engine is given it. The browser decodes an image, and the engine reads
// its pixels as a PGM file.

import type { Source } from "../engine/types";

/** The engine's memory holds the file twice over, and ends at 2 GB. */
const MOST_BYTES = 400e6;
const MOST_PIXELS = 4096 * 4096;

function toPgm(image: ImageBitmap): Uint8Array<ArrayBuffer> {
  const { width, height } = image;
  const context = new OffscreenCanvas(width, height).getContext("2d");
  if (!context) throw new Error("The browser has no memory left for the image.");
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const header = new TextEncoder().encode(`P5\n${width} ${height}\n255\n`);
  const bytes = new Uint8Array(header.length + width * height);
  bytes.set(header);
  for (let at = 0; at < data.length; at += 4) {
    const grey = (data[at] + data[at + 1] + data[at + 2]) / 3; // As the command has it.
    bytes[header.length + at / 4] = Math.round(grey);
  }
  return bytes;
}

export async function fromFile(file: File): Promise<Source> {
  const { name } = file;
  if (file.size > MOST_BYTES) {
    throw new Error(
      `${name}: is over ${MOST_BYTES / 1e6} MB, too large for the page. Use the command`,
    );
  }
  const image = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => null);
  if (!image) return { name, bytes: new Uint8Array(await file.arrayBuffer()) };
  if (image.width * image.height > MOST_PIXELS) {
    throw new Error(
      `${name}: is ${image.width} x ${image.height} pixels, but the page shows at most ${MOST_PIXELS}. Use the command`,
    );
  }
  return { name: `${name.replace(/\.[^.]*$/, "")}.pgm`, bytes: toPgm(image) };
}
