// The only way that the page makes elements. Strings become text nodes, never markup.

export const byId = (id) => document.getElementById(id);

/** `h('a.big', {href}, 'text')`. Functions are listeners; absent attributes and children are skipped. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (name === 'style') Object.assign(element.style, value);
    else if (value != null) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

/**
 * Makes a container's content like `children`, keeping the nodes that are there where it can, so that
 * focus, selection and a click in progress outlive a refresh. A listener must depend only on what
 * its element's `data-key` stands for.
 */
export function fill(container, ...children) {
  const keyOf = (node, place) => `${node.nodeName} ${node.dataset?.key ?? `#${place}`}`;
  const old = new Map([...container.childNodes].map((node, place) => [keyOf(node, place), node]));
  const nodes = present(children).map((child, place) => {
    const wanted = child instanceof Node ? child : new Text(child);
    const kept = old.get(keyOf(wanted, place));
    old.delete(keyOf(wanted, place));
    return kept ? update(kept, wanted) : wanted;
  });
  old.forEach((node) => node.remove());
  nodes.forEach((node, place) => {
    if (container.childNodes[place] !== node) container.insertBefore(node, container.childNodes[place] ?? null);
  });
}

function update(node, wanted) {
  if (node.isEqualNode(wanted)) return node;
  if (node instanceof Text) return Object.assign(node, {data: wanted.data});
  node.getAttributeNames().filter((name) => !wanted.hasAttribute(name)).forEach((name) => node.removeAttribute(name));
  for (const {name, value} of wanted.attributes) {
    // The content security policy allows styles only through this property.
    if (name === 'style') node.style.cssText = value;
    else node.setAttribute(name, value);
  }
  fill(node, ...wanted.childNodes);
  return node;
}

const present = (children) => children.flat().filter((child) => child != null && child !== false);

/** One of a group of buttons, of which the chosen is pressed. */
export const choice = (key, text, chosen, click) =>
  h('button', {'data-key': key, 'aria-pressed': chosen, click}, text);

/** On a narrow screen, what a tap changes may be far from it. */
export const reveal = (id) => byId(id).scrollIntoView({block: 'nearest', behavior: 'smooth'});

export const nothing = (text) => h('p.nothing', {}, text);
