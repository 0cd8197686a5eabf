// Making elements. Everything is added as a node or as text, never as markup, so users' words stay words.

export const byId = (id) => document.getElementById(id);

// An attribute that is false, null or undefined is left out. One such as `onclick` adds a listener.
export function make(tag, attributes = {}, ...children) {
  return fill(withAttributes(document.createElement(tag), attributes), children);
}

export function makeShape(tag, attributes = {}, ...children) {
  return fill(withAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), children);
}

// Replaces what the element holds. Lists may be nested, and `condition && child` may stand for a child.
export function fill(element, ...children) {
  const content = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) {
    if (!isAbsent(child)) content.append(child);
  }
  element.replaceChildren(content);
  return element;
}

export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (!isAbsent(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

const isAbsent = (value) => value === null || value === undefined || value === false;
