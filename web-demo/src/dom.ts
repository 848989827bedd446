// All that the demo has in place of a framework.

/** The element of index.html with this id. */
export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) throw new Error(`index.html has no #${id}`);
  return found as T;
}

/** A new element. Strings become text and never markup, so they may come from a visitor's file. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "style">> & { style?: string },
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The value of the radio button that is checked in this group. */
export function checked<T extends string>(group: string): T {
  return element(group).querySelector<HTMLInputElement>(":checked")?.value as T;
}

/** Shows a notice with this text, or hides it if there is none. */
export function notify(id: string, text = ""): void {
  element(id).textContent = text;
  element(id).hidden = text === "";
}
