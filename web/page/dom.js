// Text reaches the document only as text nodes, so no name or comment can become markup.

/** @typedef {Record<string, string | number>} Attributes */

/** @type {Color[]} */
export const colors = ['black', 'white']

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id)
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`)
  return element
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value))
  element.append(...children)
  return element
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children)
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children)
}

/**
 * Leaves equal text alone, which a screen reader would otherwise say again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const element = byId(id, HTMLElement)
  if (element.textContent !== text) element.textContent = text
}

/**
 * Rebuilds a list only if it has changed, which keeps its scroll position and any selection.
 * @param {string} id
 * @param {string[]} lines
 */
export function setLines(id, lines) {
  const list = byId(id, HTMLElement)
  if (list.textContent === lines.join('')) return
  list.replaceChildren(...lines.map((line) => html('li', {}, line)))
  list.scrollTop = list.scrollHeight
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const element = html('button', {type: 'button', ...attributes}, label)
  element.addEventListener('click', action)
  return element
}

/** @type {Map<string, string>} */
const drawn = new Map()

/**
 * Rebuilds an element only if what it shows has changed, which keeps the focus and a click in hand.
 * @param {string} id
 * @param {unknown} content
 * @param {() => (Node | string)[]} build
 */
export function refill(id, content, build) {
  const text = JSON.stringify(content)
  if (drawn.get(id) === text) return
  drawn.set(id, text)
  byId(id, Element).replaceChildren(...build())
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error)
}
