// Making and finding elements. Text only ever enters the page as text nodes.

/** @typedef {Record<string, string | number | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {(Node | string)[]} children
 */
export function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no element "${id}"`);
  return element;
}

/**
 * Centred text that shrinks to fit a width.
 * @param {string} text @param {number} x @param {number} y @param {number} size
 * @param {number} width @param {string} [style]
 */
export function fittedText(text, x, y, size, width, style) {
  const fitted = Math.min(size, width / (0.6 * text.length));
  return svg("text", { x, y, "font-size": fitted, class: style }, text);
}

/** Writes a count with commas. */
export const grouped = new Intl.NumberFormat("en").format;

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}
