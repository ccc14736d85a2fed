// The dialog for a new game. The engine sets each choice up, and so also says what is wrong.

import {Board} from './board.js'
import {byId, colors, setLines, setText} from './dom.js'
import {stateAfter} from './engine.js'
import {rulesOf, sentence} from './words.js'

/** @type {Record<string, Record<Color, Seat>>} */
const seatings = {
  black: {black: 'human', white: 'engine'},
  white: {black: 'engine', white: 'human'},
  both: {black: 'human', white: 'human'},
  neither: {black: 'engine', white: 'engine'},
}

export class NewGameDialog {
  #dialog = byId('setup', HTMLDialogElement)
  #form = byId('setup-form', HTMLFormElement)
  #board = new Board(byId('preview', SVGSVGElement), (vertex) => this.#toggleTreasure(vertex))
  #loading = new AbortController()
  /** @type {Set<Vertex>} */
  #treasures = new Set()
  #randomLayout = 0
  #game

  /** @param {import('./game.js').Game} game */
  constructor(game) {
    this.#game = game
    const levels = byId('level', HTMLSelectElement).options
    this.#field('level').append(...Array.from(levels, (level) => level.cloneNode(true)))
    this.#form.addEventListener('input', (event) => this.#notice(event.target))
    this.#form.addEventListener('submit', (event) => {
      event.preventDefault()
      this.#start()
    })
    byId('shuffle', HTMLElement).addEventListener('click', () =>
      this.#notice(this.#field('layout')),
    )
    this.#dialog.addEventListener('close', () => game.resume())
    byId('cancel', HTMLElement).addEventListener('click', () => this.#dialog.close())
  }

  open() {
    const {state, saved, humans} = this.#game
    this.#field('variant').value = state.variant
    const size = this.#field('size')
    const sizeBefore = size.value
    size.value = String(state.width)
    size.value ||= '9'
    this.#field('seating').value = ['neither', humans[0], 'both'][humans.length]
    this.#field('level').value = String(saved.level)
    this.#game.hold()
    this.#dialog.showModal()
    this.#notice(size.value === sizeBefore ? null : size)
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name))
  }

  /** @param {string} feature "treasures" or "dragons". */
  #has(feature) {
    return this.#form.querySelector(`[name=variant][data-${feature}]:checked`) !== null
  }

  #commands() {
    /** @type {(command: string, name: string) => string[]} */
    const ifGiven = (command, name) => {
      const {value} = this.#field(name)
      return value === '' ? [] : [`${command} ${value}`]
    }
    const layout = {random: `random:${this.#randomLayout}`, own: [...this.#treasures].join(' ')}[
      this.#field('layout').value
    ]
    return [
      `fafnir-variant ${this.#field('variant').value}`,
      `boardsize ${this.#field('size').value}`,
      ...ifGiven('fafnir-rules', 'rules'),
      ...ifGiven('komi', 'komi'),
      ...(this.#has('treasures') && layout ? [`fafnir-treasures ${layout}`] : []),
      ...(this.#has('dragons') ? colors : []).flatMap((c) =>
        ifGiven(`fafnir-eggs ${c}`, `${c}-eggs`),
      ),
      ...ifGiven('fixed_handicap', 'handicap'),
    ]
  }

  /** @param {EventTarget | null} changed */
  #notice(changed) {
    const name = changed instanceof Element ? changed.getAttribute('name') : ''
    const layout = this.#field('layout')
    if (name === 'layout') this.#randomLayout = Math.floor(Math.random() * 1e6)
    if (name === 'size' && layout.value === 'own') layout.value = 'standard'
    this.#preview()
  }

  /** @param {Vertex} vertex */
  #toggleTreasure(vertex) {
    if (!this.#has('treasures')) return
    if (this.#treasures.size === 1 && this.#treasures.has(vertex)) {
      return setText('setup-problem', 'Place another treasure before you remove the last.')
    }
    if (!this.#treasures.delete(vertex)) this.#treasures.add(vertex)
    this.#field('layout').value = 'own'
    this.#preview()
  }

  /** The game as chosen; nothing if it is refused, or a later choice has overtaken it. */
  async #preview() {
    for (const feature of ['treasures', 'dragons'])
      byId(`${feature}-choices`, HTMLElement).hidden = !this.#has(feature)
    byId('shuffle', HTMLElement).hidden = this.#field('layout').value !== 'random'
    this.#loading.abort()
    this.#loading = new AbortController()
    const {signal} = this.#loading
    try {
      const state = await stateAfter(this.#commands(), signal)
      signal.throwIfAborted()
      this.#show(state)
      return state
    } catch (error) {
      if (!signal.aborted && error instanceof Error)
        setText('setup-problem', sentence(error.message))
    }
  }

  /** @param {State} state */
  #show(state) {
    this.#board.draw(state)
    if (this.#has('treasures')) this.#treasures = new Set(state.treasures)
    this.#field('komi').placeholder = String(state.komi)
    for (const color of colors) this.#field(`${color}-eggs`).placeholder = String(state[color].eggs)
    setLines('setup-rules', rulesOf(state))
    setText('setup-problem', state.warnings.map(sentence).join(' '))
  }

  async #start() {
    const state = await this.#preview()
    if (!state || !this.#dialog.open) return
    const seats = seatings[this.#field('seating').value]
    this.#game.replace(async () => state, {seats, level: Number(this.#field('level').value)})
    this.#dialog.close()
    byId('board', SVGSVGElement).focus()
  }
}
