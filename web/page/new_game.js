// The dialog for a new game. The engine sets each choice up, and so also says what is wrong.

import {Board} from './board.js'
import {byId, colors, html, messageOf, setLines, setText} from './dom.js'
import {stateAfter} from './engine.js'
import {newGame} from './opening.js'
import {rulesOf, sentence} from './words.js'

/** @type {Record<string, Record<Color, Seat>>} */
const seatings = {
  black: {black: 'human', white: 'engine'},
  white: {black: 'engine', white: 'human'},
  both: {black: 'human', white: 'human'},
  neither: {black: 'engine', white: 'engine'},
}

/**
 * @param {HTMLElement} menu
 * @param {[string, string][]} choices Values and their labels.
 */
function offer(menu, choices) {
  menu.replaceChildren(...choices.map(([value, label]) => html('option', {value}, label)))
}

/**
 * @param {string} choice Main time and increment, in seconds.
 * @returns {Times | null}
 */
function timesOf(choice) {
  const [main, increment] = choice.split('+').map(Number)
  return choice === '' ? null : {main, increment, left: {black: main, white: main}}
}

export class NewGameDialog {
  #dialog = byId('setup', HTMLDialogElement)
  #form = byId('setup-form', HTMLFormElement)
  #board = new Board(byId('preview', SVGSVGElement), (vertex) => this.#toggleTreasure(vertex))
  #loading = new AbortController()
  /** @type {Vertex[]} Those in the preview. */
  #treasures = []
  /** @type {string[]} The commands for the nests of the game in hand, if it has its own. */
  #nests = []
  #randomLayout = 0
  #hasOwnKomi = false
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
  }

  /** It starts from the game in hand, whatever was chosen and cancelled before. */
  open() {
    const {state, saved, humans} = this.#game
    const {setup} = state
    const size = `${state.width} ${state.height}`
    const sizes = [...new Set(['9 9', '13 13', '19 19', size])]
    offer(
      this.#field('size'),
      sizes.map((value) => [value, value.replace(' ', '×')]),
    )
    this.#offerHandicaps(state, String(state.handicap))
    const values = {
      variant: state.variant,
      size,
      seating: ['neither', humans[0], 'both'][humans.length],
      level: saved.level,
      komi: state.komi,
      rules: state.rules === setup.usual_rules ? '' : state.rules,
      clock: saved.clock ? `${saved.clock.main}+${saved.clock.increment}` : '',
      layout: setup.has_own_treasures ? 'own' : 'standard',
      'black-eggs': state.dragons ? setup.eggs.black : '',
      'white-eggs': state.dragons ? setup.eggs.white : '',
    }
    for (const [name, value] of Object.entries(values)) this.#field(name).value = String(value)
    this.#hasOwnKomi = state.komi !== setup.usual_komi
    this.#treasures = state.treasures
    const nested = setup.has_own_nests ? colors : []
    this.#nests = nested.map((color) => `fafnir-nests ${color} ${state[color].nests.join(' ')}`)
    this.#game.hold()
    this.#dialog.showModal()
    this.#preview()
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name))
  }

  /** @param {string} feature "treasures" or "dragons". */
  #has(feature) {
    return this.#form.querySelector(`[name=variant][data-${feature}]:checked`) !== null
  }

  /**
   * All but the handicap.
   * @param {Vertex[]} treasures
   */
  #commands(treasures) {
    /** @type {(command: string, name: string) => string[]} */
    const ifGiven = (command, name) => {
      const {value} = this.#field(name)
      return value === '' ? [] : [`${command} ${value}`]
    }
    const layouts = {random: `random:${this.#randomLayout}`, own: treasures.join(' ')}
    const layout = layouts[/** @type {keyof layouts} */ (this.#field('layout').value)]
    const eggs = colors.flatMap((color) => ifGiven(`fafnir-eggs ${color}`, `${color}-eggs`))
    return [
      `fafnir-variant ${this.#field('variant').value}`,
      `rectangular_boardsize ${this.#field('size').value}`,
      ...ifGiven('fafnir-rules', 'rules'),
      ...(this.#hasOwnKomi ? ifGiven('komi', 'komi') : []),
      ...(this.#has('treasures') && layout ? [`fafnir-treasures ${layout}`] : []),
      ...(this.#has('dragons') ? [...this.#nests, ...eggs] : []),
    ]
  }

  /** @param {EventTarget | null} changed */
  #notice(changed) {
    const name = changed instanceof Element ? changed.getAttribute('name') : ''
    const layout = this.#field('layout')
    if (name === 'komi') this.#hasOwnKomi = true
    if (name === 'layout') this.#randomLayout = Math.floor(Math.random() * 1e6)
    if (name === 'size' || name === 'variant') {
      if (layout.value === 'own') layout.value = 'standard'
      for (const color of colors) this.#field(`${color}-eggs`).value = ''
      this.#nests = []
    }
    this.#preview()
  }

  /** @param {Vertex} vertex */
  #toggleTreasure(vertex) {
    if (!this.#has('treasures')) return
    const others = this.#treasures.filter((treasure) => treasure !== vertex)
    const wanted = others.length < this.#treasures.length ? others : [...others, vertex]
    if (wanted.length === 0) {
      return setText('setup-problem', 'Place another treasure before you remove the last.')
    }
    this.#field('layout').value = 'own'
    this.#preview(wanted)
  }

  /**
   * Keeps the chosen handicap if the game can have it.
   * @param {State} state
   * @param {string} chosen
   */
  #offerHandicaps(state, chosen) {
    const menu = this.#field('handicap')
    const offered = ['', ...state.setup.handicaps.map(String)]
    if (menu.dataset.offered !== offered.join()) {
      offer(
        menu,
        offered.map((stones) => [stones, stones || 'None']),
      )
    }
    menu.dataset.offered = offered.join()
    menu.value = offered.includes(chosen) ? chosen : ''
    return menu.value
  }

  /** The game as chosen; nothing if it is refused, or a later choice has overtaken it. */
  async #preview(treasures = this.#treasures) {
    for (const feature of ['treasures', 'dragons'])
      byId(`${feature}-choices`, HTMLElement).hidden = !this.#has(feature)
    byId('shuffle', HTMLElement).hidden = this.#field('layout').value !== 'random'
    this.#loading.abort()
    const {signal} = (this.#loading = new AbortController())
    try {
      const commands = this.#commands(treasures)
      const even = await stateAfter(commands, signal)
      const chosen = this.#field('handicap').value
      const stones = this.#offerHandicaps(even, chosen)
      const state = stones
        ? await stateAfter([...commands, `fixed_handicap ${stones}`], signal)
        : even
      signal.throwIfAborted()
      this.#show(
        state,
        stones === chosen ? [] : [`this game cannot have ${chosen} handicap stones`],
      )
      return state
    } catch (error) {
      if (!signal.aborted) setText('setup-problem', sentence(messageOf(error)))
    }
  }

  /**
   * @param {State} state
   * @param {string[]} remarks
   */
  #show(state, remarks) {
    this.#board.draw(state)
    this.#treasures = state.treasures
    const [before, usual] = [this.#game.state.komi, state.setup.usual_komi]
    if (!this.#hasOwnKomi) this.#field('komi').value = String(usual)
    this.#field('komi').placeholder = String(usual)
    const change =
      usual === before ? '' : `Komi changes from ${before} to ${usual}, the usual here.`
    setText('komi-note', state.komi === usual ? change : `The usual komi here is ${usual}.`)
    for (const color of colors) this.#field(`${color}-eggs`).placeholder = String(state[color].eggs)
    setLines('setup-rules', rulesOf(state).slice(0, -1))
    setText('setup-problem', [...remarks, ...state.warnings].map(sentence).join(' '))
  }

  async #start() {
    const state = await this.#preview()
    if (!state || !this.#dialog.open) return
    const settings = {
      seats: seatings[this.#field('seating').value],
      level: Number(this.#field('level').value),
      clock: timesOf(this.#field('clock').value),
    }
    this.#game.replace(() => newGame(state.sgf, settings))
    this.#dialog.close()
    byId('board', SVGSVGElement).focus()
  }
}
