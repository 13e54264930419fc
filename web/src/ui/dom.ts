// Small helpers for the page's elements. Text only ever goes in as text.

export function find<T extends Element>(
  selector: string,
  kind: new () => T,
  within: ParentNode = document,
): T {
  const element = within.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`The page has no ${selector}.`);
  return element;
}

export const element = (selector: string): HTMLElement => find(selector, HTMLElement);
export const input = (selector: string): HTMLInputElement => find(selector, HTMLInputElement);
export const button = (selector: string): HTMLButtonElement => find(selector, HTMLButtonElement);

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function onClick(selector: string, act: () => void): void {
  element(selector).addEventListener("click", act);
}

/** Hears a group of radio buttons, and returns the way to check one of them. */
export function radios(name: string, choose: (value: string) => void): (value: string) => void {
  const group = document.querySelectorAll<HTMLInputElement>(`input[name="${name}"]`);
  for (const radio of group) {
    radio.addEventListener("change", () => {
      choose(radio.value);
    });
  }
  return (value) => {
    for (const radio of group) radio.checked = radio.value === value;
  };
}
