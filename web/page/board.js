// A board that can be pointed at, by mouse, finger or keyboard.

import {grid, mark, nameTags, pieces, shading, woodOf} from './board_art.js'
import {byId, colors, html, svg} from './dom.js'
import {at, name, parse, spacing} from './geometry.js'

/** @type {Record<string, Spot | undefined>} */
const arrows = {
  ArrowLeft: {x: -1, y: 0},
  ArrowRight: {x: 1, y: 0},
  ArrowUp: {x: 0, y: 1},
  ArrowDown: {x: 0, y: -1},
}

/** In pixels. On a finer grid a finger often lands on the next point, so a tap only aims. */
const safeToTap = 32
/** On a finer grid a legible name would hide the stones round it. */
const roomForNames = 20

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

/** @param {Event} event */
function vertexUnder({target}) {
  return target instanceof SVGElement ? target.dataset.vertex : undefined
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
  #isTouched = false
  #root
  #aimBar

  /**
   * @param {SVGSVGElement} root
   * @param {(vertex: Vertex) => void} choose
   * @param {HTMLElement} [aimBar] The buttons that nudge and confirm a tap.
   */
  constructor(root, choose, aimBar) {
    this.#root = root
    this.#aimBar = aimBar
    root.append(this.#grid, this.#pieces, this.#advice, this.#pointer, this.#targets)
    root.after(this.#voice)
    root.addEventListener('pointerdown', (event) => {
      this.#isTouched = event.pointerType !== 'mouse'
    })
    root.addEventListener('pointerover', (event) => {
      const vertex = event.pointerType === 'mouse' && vertexUnder(event)
      if (!vertex) return
      root.classList.remove('keyed')
      this.#point(vertex)
    })
    root.addEventListener('click', (event) => this.#click(vertexUnder(event), choose))
    root.addEventListener('keydown', (event) => this.#press(event, choose))
    aimBar?.addEventListener('click', ({target}) => {
      const key = target instanceof HTMLButtonElement ? target.value : ''
      const step = arrows[key]
      if (step) this.#nudge(step)
      else if (key) this.#aim(false)
      if (key === 'Enter') choose(this.#cursor)
    })
    new ResizeObserver(() => this.#measure()).observe(root)
  }

  /**
   * @param {State} state
   * @param {Extras} extras
   */
  draw(state, {isOpen = false, hint = null, ownership = {}, overlays = []} = {}) {
    if (!isOpen || state.tree.node !== this.#state?.tree.node) this.#aim(false)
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
      ...overlays,
    )
    this.#point(this.#cursor)
  }

  /** @param {Size} size */
  #resize(size) {
    const {x, y, width, height} = woodOf(size)
    this.#root.setAttribute('viewBox', [x, y, width, height].join(' '))
    this.#root.style.setProperty('--lines', String(Math.max(size.width, size.height)))
    this.#grid.replaceChildren(...grid(size))
    this.#targets.replaceChildren()
    for (let i = 0; i < size.width * size.height; ++i) {
      const vertex = name({x: i % size.width, y: Math.floor(i / size.width)})
      const square = {x: -spacing / 2, y: -spacing / 2, width: spacing, height: spacing}
      this.#targets.append(svg('rect', {...square, transform: at(vertex), 'data-vertex': vertex}))
    }
    this.#cursor = name({x: size.width >> 1, y: size.height >> 1})
    this.#measure()
  }

  /** The drawing's units in one pixel. The style sheet keeps text legible by it. */
  #measure() {
    const pixel = 1 / (this.#root.getScreenCTM()?.a || 1)
    this.#root.style.setProperty('--pixel', `${pixel}px`)
    this.#root.classList.toggle('fine', spacing / pixel < roomForNames)
    return pixel
  }

  /** @param {boolean} isAiming */
  #aim(isAiming) {
    this.#root.classList.toggle('aiming', isAiming)
    if (this.#aimBar) this.#aimBar.hidden = !isAiming
  }

  /**
   * @param {Vertex | undefined} vertex
   * @param {(vertex: Vertex) => void} choose
   */
  #click(vertex, choose) {
    if (!vertex) return
    const isRisky = this.#isOpen && this.#isTouched && spacing / this.#measure() < safeToTap
    const confirms = this.#aimBar?.hidden === false && vertex === this.#cursor
    this.#aim(isRisky && !confirms)
    this.#point(vertex)
    if (!isRisky || confirms) choose(vertex)
  }

  /** @param {Spot} step */
  #nudge(step) {
    if (!this.#state) return
    const {x, y} = parse(this.#cursor)
    const {width, height} = this.#state
    this.#point(name({x: (x + step.x + width) % width, y: (y + step.y + height) % height}))
    this.#voice.textContent = describe(this.#state, this.#cursor)
  }

  /** @param {Vertex} vertex */
  #point(vertex) {
    this.#cursor = vertex
    this.#pointer.replaceChildren(mark('crosshairs', vertex), mark('cursor', vertex))
    if (this.#aimBar) byId('confirm', HTMLElement).textContent = `Play ${vertex}`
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
    if (event.altKey || !(step || chooses)) return
    event.preventDefault()
    this.#root.classList.add('keyed')
    if (step) this.#nudge(step)
    else choose(this.#cursor)
  }
}
