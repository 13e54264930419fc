// Parses a Tiled map's XML for binding/xml.cpp.

import { parseXml, XmlElement, XmlError, XmlText } from "@rgrove/parse-xml";

interface Node {
  tag: string;
  line: number;
  attributes: [name: string, value: string][];
  text: string;
  children: Node[];
}

/** The engine calls this, so it returns a problem and does not throw it. */
export function readXml(text: string): Node | { problem: string; line: number } {
  let [line, counted] = [1, 0];
  const toNode = ({ name, start, attributes, children }: XmlElement): Node => {
    for (; counted < start; counted++) if (text[counted] === "\n") line++;
    const node: Node = {
      tag: name,
      line,
      attributes: Object.entries(attributes),
      text: "",
      children: [],
    };
    const holdsTiles = name === "data" || name === "chunk";
    for (const child of children) {
      if (child instanceof XmlText) node.text += child.text.trim() && child.text;
      if (!(child instanceof XmlElement)) continue;
      if (holdsTiles && child.name === "tile") node.text += `${child.attributes.gid ?? 0},`;
      else node.children.push(toNode(child));
    }
    return node;
  };
  try {
    const { root } = parseXml(text, { includeOffsets: true, ignoreUndefinedEntities: true });
    return root ? toNode(root) : { problem: "it has no element", line: 0 };
  } catch (error) {
    if (!(error instanceof XmlError)) return { problem: "it lies too deep", line: 0 };
    return { problem: error.message.split(" (line ")[0], line: error.line };
  }
}
