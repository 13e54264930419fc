// Parses a Tiled map's XML for the engine, in the form that js/wasm describes.

import { parseXml, XmlElement, XmlError, XmlText } from "@rgrove/parse-xml";
import { allocate, textAt, textIn } from "./memory.js";

type Fields = (string | number)[];

function fieldsOf(xml: string): Fields {
  const fields: Fields = [];
  let [line, counted] = [1, 0];
  const add = ({ name, start, attributes, children }: XmlElement): void => {
    for (; counted < start; counted++) if (xml[counted] === "\n") line++;
    const holdsTiles = name === "data" || name === "chunk";
    const elements: XmlElement[] = [];
    let text = "";
    for (const child of children) {
      if (child instanceof XmlText) text += child.text.trim() && child.text;
      if (!(child instanceof XmlElement)) continue;
      if (holdsTiles && child.name === "tile") text += `${child.attributes.gid ?? 0},`;
      else elements.push(child);
    }
    const pairs = Object.entries(attributes);
    fields.push(name, line, text, pairs.length, ...pairs.flat(), elements.length);
    elements.forEach(add);
  };
  try {
    const { root } = parseXml(xml, { includeOffsets: true, ignoreUndefinedEntities: true });
    if (!root) return ["", 0, "it has no element"];
    add(root);
    return fields;
  } catch (error) {
    if (!(error instanceof XmlError)) return ["", 0, "it lies too deep"];
    return ["", error.line, error.message.split(" (line ")[0]];
  }
}

/** What the engine imports. It must not throw, so it returns 0 when memory runs out. */
export function readXml(address: number, size: number): number {
  try {
    return textIn(fieldsOf(textAt(address, address + size)).join("\0"), allocate);
  } catch {
    return 0;
  }
}
