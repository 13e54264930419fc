// The panes, with their captions, as one PNG.

import { camera } from "./camera";
import { caption } from "./fleet-words";
import { css, FONT, palette } from "./palette";
import type { Pane } from "./pane";
import { contextOf } from "./sheet";

const CAPTION_HEIGHT = 36;

export function picture(panes: Pane[]): Promise<Blob> {
  const canvas = document.createElement("canvas");
  const { width, height } = camera;
  canvas.width = width * panes.length * devicePixelRatio;
  canvas.height = (height + CAPTION_HEIGHT) * devicePixelRatio;
  const context = contextOf(canvas);
  context.fillStyle = css(palette().backdrop);
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = `600 15px ${FONT}`;
  context.fillStyle = palette().ink;
  context.textAlign = "center";
  for (const pane of panes) {
    const left = pane.index * width;
    pane.drawMarks(false);
    context.drawImage(pane.lower, left, CAPTION_HEIGHT, width, height);
    context.drawImage(pane.upper, left, CAPTION_HEIGHT, width, height);
    const { title, facts } = caption(pane.index);
    const text = [title, ...facts.map((fact) => fact.join(" "))].join("  ·  ");
    context.fillText(text, left + width / 2, CAPTION_HEIGHT - 8, width - 16);
  }
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) => {
      if (blob) resolve(blob);
      else reject(new Error("The browser could not make the picture."));
    });
  });
}
