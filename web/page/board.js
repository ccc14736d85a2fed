// A board that can be pointed at, by mouse, finger or keyboard.

import {grid, margin, mark, nameTags, pieces, shading} from './board_art.js'
import {colors, html, svg} from './dom.js'
import {at, name, parse, spacing} from './geometry.js'

/** @type {Record<string, Spot | undefined>} */
const arrows = {
  ArrowLeft: {x: -1, y: 0},
  ArrowRight: {x: 1, y: 0},
  ArrowUp: {x: 0, y: 1},
  ArrowDown: {x: 0, y: -1},
}

/**
 * @param {State} state
 * @param {Vertex} vertex
 */
function describe(state, vertex) {
  const color = colors.find((side) => state[side].stones.includes(vertex))
  if (color) return `${vertex}, ${color} stone`
  if (state.treasures.includes(vertex)) return `${vertex}, treasure`
  const isNest = state[state.to_move].nests.includes(vertex)
  return `${vertex}, ${isNest ? 'nest' : 'empty'}${state.legal.includes(vertex) ? '' : ', not playable'}`
}

export class Board {
  #grid = svg('g')
  #pieces = svg('g')
  #advice = svg('g')
  #pointer = svg('g')
  /** Outlives the other layers, so that a redraw between press and release loses no click. */
  #targets = svg('g', {class: 'targets'})
  #voice = html('p', {class: 'unseen', 'aria-live': 'polite'})
  /** @type {State | undefined} */
  #state
  #isOpen = false
  #cursor = 'A1'
  #root

  /**
   * @param {SVGSVGElement} root
   * @param {(vertex: Vertex) => void} choose
   */
  constructor(root, choose) {
    this.#root = root
    root.append(this.#grid, this.#pieces, this.#advice, this.#pointer, this.#targets)
    root.after(this.#voice)
    /** @type {(then: (vertex: Vertex) => void) => (event: Event) => void} */
    const onTarget = (then) => (event) => {
      const vertex = event.target instanceof SVGElement && event.target.dataset.vertex
      if (!vertex) return
      this.#point(vertex)
      then(vertex)
    }
    root.addEventListener(
      'pointerover',
      onTarget(() => root.classList.remove('keyed')),
    )
    root.addEventListener('click', onTarget(choose))
    root.addEventListener('keydown', (event) => this.#press(event, choose))
  }

  /**
   * @param {State} state
   * @param {{isOpen?: boolean, hint?: Vertex | null, ownership?: Record<Vertex, number>}} extras
   *   `isOpen` says that a person may now play a stone.
   */
  draw(state, {isOpen = false, hint = null, ownership = {}} = {}) {
    if (state.width !== this.#state?.width || state.height !== this.#state.height)
      this.#resize(state)
    if (state !== this.#state) this.#pieces.replaceChildren(...pieces(state))
    this.#state = state
    this.#isOpen = isOpen
    this.#advice.replaceChildren(
      ...shading(state, ownership),
      ...(isOpen && state.dragons ? state.legal.map((vertex) => mark('legal', vertex)) : []),
      ...(hint && hint !== 'pass' ? [mark('hint-ring', hint)] : []),
      ...nameTags(state),
    )
    this.#point(this.#cursor)
  }

  /** @param {Size} size */
  #resize(size) {
    const [right, top] = [(size.width - 1) * spacing, (size.height - 1) * spacing]
    const box = [-margin, -top - margin, right + 2 * margin, top + 2 * margin]
    this.#root.setAttribute('viewBox', box.join(' '))
    this.#root.style.setProperty('--lines', String(Math.max(size.width, size.height)))
    this.#grid.replaceChildren(...grid(size))
    this.#targets.replaceChildren()
    for (let i = 0; i < size.width * size.height; ++i) {
      const vertex = name({x: i % size.width, y: Math.floor(i / size.width)})
      const square = {x: -spacing / 2, y: -spacing / 2, width: spacing, height: spacing}
      this.#targets.append(svg('rect', {...square, transform: at(vertex), 'data-vertex': vertex}))
    }
    this.#cursor = name({x: size.width >> 1, y: size.height >> 1})
  }

  /** @param {Vertex} vertex */
  #point(vertex) {
    this.#cursor = vertex
    this.#pointer.replaceChildren(mark('cursor', vertex))
    if (this.#isOpen && this.#state?.legal.includes(vertex)) {
      this.#pointer.prepend(mark('ghost', vertex, this.#state.to_move))
    }
  }

  /**
   * @param {KeyboardEvent} event
   * @param {(vertex: Vertex) => void} choose
   */
  #press(event, choose) {
    const step = arrows[event.key]
    const chooses = event.key === 'Enter' || event.key === ' '
    if (!this.#state || event.altKey || !(step || chooses)) return
    event.preventDefault()
    this.#root.classList.add('keyed')
    if (!step) return choose(this.#cursor)
    const {x, y} = parse(this.#cursor)
    const {width, height} = this.#state
    this.#point(name({x: (x + step.x + width) % width, y: (y + step.y + height) % height}))
    this.#voice.textContent = describe(this.#state, this.#cursor)
  }
}
