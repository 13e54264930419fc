// The ways that work goes out: files, a picture, a link and a command line.

import { commandLine } from "../files/command";
import { toLink, toSaved } from "../files/link";
import { download, exported, stem } from "../files/exporting";
import { fail, state, update, watch } from "../model/state";
import { picture } from "../view/picture";
import { element, make, onClick } from "./dom";
import { shownPanes } from "./stage";

/** Chat programs and servers may cut a link that is longer. */
const SAFE_LINK = 8000;

/** Says so on the button. A page that may not use the clipboard says `otherwise`. */
async function copy(text: string, selector: string, otherwise: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    element(selector).classList.add("copied");
    setTimeout(() => element(selector).classList.remove("copied"), 1600);
  } catch {
    update({ notice: { text: otherwise } });
  }
}

async function share(): Promise<void> {
  const link = await toLink();
  if (!link) throw new Error("This map is too large for a link. Save it, and share the file.");
  if (link.length > SAFE_LINK) {
    const text = "This link is long, and a chat program may cut it short. A saved file is safer.";
    update({ notice: { text } });
  }
  await copy(link, "#share", "The link is in the address bar.");
}

export function startSharing(): void {
  onClick("#save-map", () => {
    const name = `${stem()}.wayfield`;
    toSaved().then((file) => download(name, file), fail);
  });
  onClick("#export", () => {
    for (const { name, content } of exported().files) download(name, new Blob([content()]));
  });
  onClick("#save-picture", () => {
    picture(shownPanes()).then((png) => download(`${stem()}-${state.view}.png`, png), fail);
  });
  onClick("#share", () => void share().catch(fail));
  onClick("#copy", () => void copy(commandLine(), "#copy", "Select the command to copy it."));
  watch(["routes", "plan", "agents", "view", "holding"], () => {
    if (state.holding) return;
    const line = state.source.name && commandLine();
    if (line === element("#command").textContent) return;
    const { length } = exported().files;
    element("#export").hidden = length === 0;
    element("#export span").textContent = length > 1 ? `Get its ${length} files` : "Get its file";
    // Each word is a box, or a line could break inside a flag.
    const words = line.split(/( )/).map((word) => (word === " " ? word : make("span", {}, word)));
    element("#command").replaceChildren(...words);
  });
}
