// The game in hand. The engine decides every question of the rules; this only keeps the record.

import {Clock} from './clock.js'
import {colors, messageOf} from './dom.js'
import {encoded, replay, stateAfter} from './engine.js'
import {joinedTo} from './geometry.js'
import {keep} from './library.js'
import {naming} from './opening.js'
import {nextJob} from './thinking.js'
import {Tree} from './tree.js'
import {summaryOf} from './words.js'

/** A player's actions run in order. Between them the engine thinks, and an action stops it. */
export class Game extends EventTarget {
  /** @type {Assessment | null} */
  assessment = null
  /** @type {Vertex | null} */
  hint = null
  /** @type {Vertex[]} A line of the engine's that is being pointed at. */
  preview = []
  seeksHint = false
  /** Why the last thing asked for was not done. */
  problem = ''
  /** Why the game could not be stored. */
  storageTrouble = ''
  /** Whether thinking has failed. It is tried again after any action. */
  isStalled = false
  clock = new Clock()
  #isHeld = false
  /** Whether the position on the board was reached by a move, and not by stepping. */
  #isPlayingOn = false
  #actions = Promise.resolve()
  #waiting = 0
  #thinking = new AbortController()

  /** @param {Opened} opened */
  constructor({saved, state}) {
    super()
    this.saved = saved
    this.state = state
    this.tree = new Tree(state.tree)
    /** The nodes that the step buttons and the graph go through. */
    this.line = this.tree.lineThrough(saved.node)
  }

  get isAtEnd() {
    return this.saved.node === this.line.at(-1)
  }

  get isInVariation() {
    return !this.tree.mainLine(this.saved.node).includes(this.saved.node)
  }

  /** Whether the board shows where the game itself stands. */
  get isLive() {
    return this.isAtEnd && !this.isInVariation
  }

  get humans() {
    return colors.filter((color) => this.saved.seats[color] === 'human')
  }

  /** Then Fafnir makes no move, and a person may try one for either side. */
  get isBrowsing() {
    return !this.isAtEnd || (this.isInVariation && !this.#isPlayingOn)
  }

  get isHumansTurn() {
    return !this.state.ending && (this.isBrowsing || this.humans.includes(this.state.to_move))
  }

  get isEnginesTurn() {
    return !this.state.ending && !this.isHumansTurn && !this.saved.paused && !this.isStalled
  }

  get count() {
    return this.state.ending?.by === 'count' ? this.state.ending : null
  }

  get mayMarkDead() {
    const isFixed = this.saved.keepsResult && this.isLive
    return this.count !== null && this.isAtEnd && !isFixed && this.state.rules !== 'tromp-taylor'
  }

  /** How many moves an undo goes back, if there is anything to undo. */
  get undoLength() {
    const {moves, ending} = this.state
    const loser = ending?.score.startsWith('B') ? 'white' : 'black'
    const isOwnResult = !this.saved.keepsResult || this.isInVariation
    if (ending?.by === 'declaration' && isOwnResult && this.humans.includes(loser)) return 0
    const isOurs = moves.map((move) => this.humans.length === 0 || this.humans.includes(move.color))
    const last = isOurs.lastIndexOf(true)
    return last < 0 ? null : moves.length - last
  }

  /** Frees the engine for other questions and stops the clock, until `resume`. */
  hold() {
    this.#isHeld = true
    this.#thinking.abort()
    this.clock.run(null, null)
  }

  resume() {
    this.#isHeld = false
    this.#act(() => {})
  }

  /** @param {Vertex} vertex Or "pass". */
  play(vertex) {
    if (this.isStalled && !this.isHumansTurn) return this.resume()
    if (this.mayMarkDead && vertex !== 'pass') return this.#toggleDead(vertex)
    // Checked at once as well, so that a stray click does not cut the engine's thought short.
    if (this.#waiting === 0 && !this.#mayMove()) return this.announce()
    this.#act(async () => {
      if (!this.#mayMove()) return
      const move = `play ${this.state.to_move} ${vertex}`
      this.showMove(await stateAfter([...this.beforeMove(), move]))
    })
  }

  resign() {
    this.#act(async () => {
      if (this.state.ending || this.humans.length === 0 || !this.isAtEnd) return
      const loser = this.isHumansTurn ? this.state.to_move : this.humans[0]
      this.#show(await this.#after(`fafnir-resign ${loser}`))
    })
  }

  /** @param {Color} loser */
  loseOnTime(loser) {
    this.#act(async () => {
      if (!this.state.ending) this.#show(await this.#after(`fafnir-resign ${loser} time`))
    })
  }

  undo() {
    this.#act(() => this.#takeBack(this.undoLength))
  }

  /** Takes back the passes that ended the game. */
  playOn() {
    this.#act(() => this.#takeBack(this.count && 2))
  }

  /** @param {() => number | undefined} choose The node, once earlier actions are done. */
  goTo(choose) {
    this.#act(async () => {
      const node = choose() ?? this.saved.node
      if (node !== this.saved.node) this.#show(await stateAfter(replay({...this.saved, node})))
    })
  }

  /** @param {number} nodes Along the line; negative for back. */
  step(nodes) {
    this.goTo(() => {
      const place = this.line.indexOf(this.saved.node) + nodes
      return this.line[Math.max(0, Math.min(this.line.length - 1, place))]
    })
  }

  /** To where the game stands; in an opened record, to where the variation left it. */
  returnToGame() {
    this.goTo(() => {
      const main = this.tree.mainLine(this.saved.node)
      const shared = this.tree.pathTo(this.saved.node).filter((node, i) => node === main[i])
      const target = (this.saved.isRecord && this.isInVariation ? shared : main).at(-1)
      this.line = main
      return target
    })
  }

  /**
   * @param {Vertex} stone
   * @param {string} name
   */
  rename(stone, name) {
    this.#act(async () => this.#show(await this.#after(`fafnir-rename ${stone} ${encoded(name)}`)))
  }

  askForHint() {
    this.#act(() => void (this.seeksHint = this.isHumansTurn))
  }

  /** @param {Partial<Saved>} settings */
  change(settings) {
    this.#act(() => void Object.assign(this.saved, settings))
  }

  pauseOrGoOn() {
    const isRunning = !this.isBrowsing && !this.saved.paused
    this.step(Infinity)
    this.#act(() => {
      this.saved.paused = isRunning
      this.#isPlayingOn = true
    })
  }

  /** The commands that lead up to a move. The record names whoever made the game's last one. */
  beforeMove() {
    const isOwnGame = this.isLive && !this.saved.isRecord
    return [...replay(this.saved), ...(isOwnGame ? naming(this.state, this.saved) : [])]
  }

  /**
   * The game in hand stays in the library.
   * @param {() => Promise<Opened | undefined>} open
   */
  replace(open) {
    this.#act(async () => {
      const opened = await open()
      if (!opened) return
      const loss = 'The game on the board could not be stored. Leave it all the same?'
      if (this.saved.isUnstored && this.saved.summary.moves > 0 && !confirm(loss)) return
      this.saved = opened.saved
      this.line = []
      this.#show(opened.state)
    })
  }

  /** @param {State} state After a move from the position on the board. */
  showMove(state) {
    const {clock} = this.saved
    if (clock && this.isLive) clock.left[this.state.to_move] += clock.increment
    if (this.humans.length > 0) this.saved.paused = false
    const isAdded =
      this.saved.isRecord && state.sgf !== this.saved.sgf && state.ending?.by !== 'declaration'
    this.#show(state)
    if (isAdded) this.saved.added.push(this.tree.keys[this.saved.node])
    this.#isPlayingOn = true
  }

  announce() {
    const isStopped = this.saved.paused || this.#isHeld || this.isStalled || this.state.ending
    const runs = this.isLive && !isStopped && this.state.moves.length > 0
    this.clock.run(this.saved.clock, runs ? this.state.to_move : null)
    this.storageTrouble = keep(this.saved)
    this.dispatchEvent(new Event('change'))
  }

  /** @param {string[]} commands */
  #after(...commands) {
    return stateAfter([...replay(this.saved), ...commands])
  }

  /** @param {Vertex} vertex */
  #toggleDead(vertex) {
    this.#act(async () => {
      const color = colors.find((side) => this.state[side].stones.includes(vertex))
      if (!this.count || !color) throw new Error('click a stone to mark it dead or alive')
      const chain = joinedTo(vertex, this.state[color].stones)
      const others = this.count.dead.filter((stone) => !chain.has(stone))
      const dead = this.count.dead.includes(vertex) ? others : [...others, vertex]
      this.#show(await this.#after(`fafnir-dead ${dead.join(' ')}`))
    })
  }

  /** @param {number | null} moves Those that came with an opened record are only stepped over. */
  async #takeBack(moves) {
    if (moves === null) return
    const {saved, tree} = this
    const played = tree.pathTo(saved.node).filter((node) => tree.moves[node])
    const areOwn = played
      .slice(played.length - moves)
      .every((node) => !saved.isRecord || saved.added.includes(tree.keys[node]))
    this.#show(await this.#after(`${areOwn ? 'fafnir-take_back' : 'gg-undo'} ${moves}`))
    saved.paused = this.humans.length === 0
    for (const color of colors) {
      if (saved.clock?.left[color] === 0) saved.clock.left[color] = saved.clock.main
    }
  }

  #mayMove() {
    if (this.state.ending) this.problem = 'The game is over. Undo to play on.'
    else if (!this.isHumansTurn) this.problem = 'It is Fafnir’s turn.'
    return this.isHumansTurn
  }

  /** @param {State} state */
  #show(state) {
    const {saved} = this
    const isChanged = state.sgf !== saved.sgf
    Object.assign(saved, {sgf: state.sgf, node: state.tree.node})
    saved.isUnstored ||= isChanged
    this.state = state
    this.tree = new Tree(state.tree)
    if (isChanged || !this.line.includes(saved.node)) this.line = this.tree.lineThrough(saved.node)
    if (saved.node === this.tree.mainLine(0).at(-1)) saved.summary = summaryOf(state)
    this.#isPlayingOn = false
    this.assessment = this.hint = null
    this.preview = []
    this.seeksHint = false
    this.problem = ''
  }

  /** @param {() => void | Promise<void>} action */
  #act(action) {
    this.#thinking.abort()
    this.#waiting += 1
    this.#actions = this.#actions.then(async () => {
      this.problem = ''
      this.isStalled = false
      try {
        await action()
      } catch (error) {
        this.problem = messageOf(error)
      }
      this.announce()
      if (--this.#waiting === 0 && !this.#isHeld) this.#think()
    })
  }

  async #think() {
    this.#thinking = new AbortController()
    const {signal} = this.#thinking
    try {
      for (let job = nextJob(this, signal); job; job = nextJob(this, signal)) {
        const apply = await job
        signal.throwIfAborted()
        apply()
        this.announce()
      }
    } catch (error) {
      if (signal.aborted) return
      this.isStalled = true
      this.seeksHint = false
      this.problem = messageOf(error)
      this.announce()
    }
  }
}
