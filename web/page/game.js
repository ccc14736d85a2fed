// The game in hand. The engine decides every question of the rules; this only keeps the record.

import {colors} from './dom.js'
import {ask, askJson, encoded, loadCommand, stateAfter} from './engine.js'
import {keep} from './storage.js'

const evaluationsForGraph = 600
/** So that a move can be seen to arrive. */
const shortestThought = 300

/**
 * The commands that bring a fresh engine to the position after so many moves.
 * @param {Saved} saved
 * @param {number} moves
 */
function replay(saved, moves = saved.shown) {
  const load = loadCommand(saved.sgf)
  return moves < saved.length ? [load, `gg-undo ${saved.length - moves}`] : [load]
}

/** A player's actions run in order. Between them the engine thinks, and an action stops it. */
export class Game extends EventTarget {
  /** @type {Assessment | null} */
  assessment = null
  /** @type {Vertex | null} */
  hint = null
  seeksHint = false
  /** Why the last thing asked for was not done. */
  problem = ''
  /** Whether thinking has failed. It is tried again after any action. */
  isStalled = false
  #isHeld = false
  #actions = Promise.resolve()
  #waiting = 0
  #thinking = new AbortController()

  /** @param {Saved} saved */
  static async open(saved) {
    return new Game(saved, await stateAfter(replay(saved)))
  }

  /**
   * @param {Saved} saved
   * @param {State} state
   */
  constructor(saved, state) {
    super()
    this.saved = saved
    this.state = state
  }

  get isAtEnd() {
    return this.saved.shown === this.saved.length
  }

  get humans() {
    return colors.filter((color) => this.saved.seats[color] === 'human')
  }

  get isHumansTurn() {
    return !this.state.ending && this.humans.includes(this.state.to_move)
  }

  get isEnginesTurn() {
    const isStopped = this.saved.paused || this.isStalled
    return !this.state.ending && !this.isHumansTurn && this.isAtEnd && !isStopped
  }

  /** The number of moves that an undo would leave, if there is anything to undo. */
  get undoTarget() {
    const {moves, ending} = this.state
    const loser = ending?.score.startsWith('B') ? 'white' : 'black'
    if (ending?.by === 'declaration' && this.humans.includes(loser)) return moves.length
    const isOurs = moves.map((move) => this.humans.length === 0 || this.humans.includes(move.color))
    const last = isOurs.lastIndexOf(true)
    return last < 0 ? null : last
  }

  /** Frees the engine for other questions, until `resume`. */
  hold() {
    this.#isHeld = true
    this.#thinking.abort()
  }

  resume() {
    this.#isHeld = false
    this.#act(() => {})
  }

  /** @param {Vertex} vertex Or "pass". */
  play(vertex) {
    if (this.isStalled && !this.isHumansTurn) return this.resume()
    // Checked at once as well, so that a stray click does not cut the engine's thought short.
    if (this.#waiting === 0 && !this.#mayMove()) return this.#announce()
    this.#act(async () => {
      if (!this.#mayMove()) return
      const state = await stateAfter([
        ...replay(this.saved),
        `play ${this.state.to_move} ${vertex}`,
      ])
      if (this.#mayDropLaterMoves()) this.#record(state)
    })
  }

  resign() {
    this.#act(async () => {
      if (this.state.ending || this.humans.length === 0 || !this.#mayDropLaterMoves()) return
      const loser = this.isHumansTurn ? this.state.to_move : this.humans[0]
      this.#record(await stateAfter([...replay(this.saved), `fafnir-resign ${loser}`]))
    })
  }

  undo() {
    this.#act(async () => {
      const target = this.undoTarget
      if (target === null || !this.#mayDropLaterMoves()) return
      const moves = this.saved.shown - target
      this.#record(await stateAfter([...replay(this.saved), `gg-undo ${moves}`]))
      this.saved.paused = this.humans.length === 0
    })
  }

  /** @param {(shown: number) => number} choose The move to show, given the one that is shown. */
  step(choose) {
    this.#act(async () => {
      const moves = Math.max(0, Math.min(this.saved.length, choose(this.saved.shown)))
      if (moves !== this.saved.shown) this.#show(await stateAfter(replay(this.saved, moves)))
    })
  }

  /**
   * @param {Vertex} stone
   * @param {string} name
   */
  rename(stone, name) {
    this.#act(async () => {
      if (!this.isAtEnd) return
      this.state = await stateAfter([
        ...replay(this.saved),
        `fafnir-rename ${stone} ${encoded(name)}`,
      ])
      this.saved.sgf = this.state.sgf
    })
  }

  askForHint() {
    this.#act(() => {
      this.seeksHint = this.isHumansTurn
    })
  }

  /** @param {Partial<Saved>} settings */
  change(settings) {
    this.#act(() => void Object.assign(this.saved, {paused: false}, settings))
  }

  toggleOverlay() {
    this.saved.overlay = !this.saved.overlay
    this.#announce()
  }

  /**
   * @param {() => Promise<State>} fetchGame
   * @param {Partial<Saved>} settings
   */
  replace(fetchGame, settings) {
    this.#act(async () => {
      this.#record(await fetchGame())
      Object.assign(this.saved, {rates: [], paused: false}, settings)
    })
  }

  #mayMove() {
    if (this.state.ending) this.problem = 'The game is over. Undo to play on.'
    else if (!this.isHumansTurn) this.problem = 'It is Fafnir’s turn.'
    return this.isHumansTurn
  }

  #mayDropLaterMoves() {
    return this.isAtEnd || confirm('Go on from here, and forget the later moves?')
  }

  /** @param {State} state */
  #show(state) {
    this.state = state
    this.saved.shown = state.moves.length
    this.assessment = this.hint = null
    this.seeksHint = false
    this.problem = ''
  }

  /** @param {State} state Where the game now ends. */
  #record(state) {
    const unchanged = Math.min(this.saved.shown, state.moves.length)
    this.saved.rates = this.saved.rates.slice(0, unchanged + 1)
    this.saved.sgf = state.sgf
    this.saved.length = state.moves.length
    this.#show(state)
  }

  #announce() {
    keep(this.saved)
    this.dispatchEvent(new Event('change'))
  }

  /** @param {unknown} error */
  #report(error) {
    this.problem = error instanceof Error ? error.message : String(error)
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
        this.#report(error)
      }
      this.#announce()
      if (--this.#waiting === 0 && !this.#isHeld) this.#think()
    })
  }

  async #think() {
    this.#thinking = new AbortController()
    const {signal} = this.#thinking
    try {
      for (let job = this.#nextJob(signal); job; job = this.#nextJob(signal)) {
        const apply = await job
        signal.throwIfAborted()
        apply()
        this.#announce()
      }
    } catch (error) {
      if (signal.aborted) return
      this.isStalled = true
      this.seeksHint = false
      this.#report(error)
      this.#announce()
    }
  }

  /**
   * Starts the most urgent piece of thinking. It yields the change to make, as by then a player
   * may have acted.
   * @param {AbortSignal} signal
   * @returns {Promise<() => void> | undefined}
   */
  #nextJob(signal) {
    if (!this.assessment) return this.#assess(this.saved.shown, signal)
    if (this.seeksHint) return this.#findHint(signal)
    if (this.isEnginesTurn) return this.#findMove(signal)
    for (let moves = 0; moves <= this.saved.length; ++moves) {
      if (typeof this.saved.rates[moves] !== 'number') return this.#assess(moves, signal)
    }
  }

  /**
   * @param {number} moves
   * @param {AbortSignal} signal
   */
  async #assess(moves, signal) {
    /** @type {Assessment} */
    const assessment = await askJson(
      [...replay(this.saved, moves), `fafnir-assess ${evaluationsForGraph}`],
      signal,
    )
    return () => {
      this.saved.rates[moves] ??= assessment.win_rate
      if (moves === this.saved.shown) this.assessment = assessment
    }
  }

  /** @param {AbortSignal} signal */
  async #findHint(signal) {
    /** @type {Assessment} */
    const assessment = await askJson([...replay(this.saved), 'fafnir-assess'], signal)
    return () => {
      this.saved.rates[this.saved.shown] = assessment.win_rate
      this.assessment = assessment
      this.hint = assessment.move
      this.seeksHint = false
    }
  }

  /** @param {AbortSignal} signal */
  async #findMove(signal) {
    const pause = new Promise((resolve) => setTimeout(resolve, shortestThought))
    const position = replay(this.saved)
    const mover = this.state.to_move
    const commands = [...position, `fafnir-level ${this.saved.level}`, `genmove ${mover}`]
    const [move, json] = (await ask([...commands, 'fafnir-state'], signal)).slice(-2)
    /** @type {State} */
    const state =
      move === 'resign'
        ? await stateAfter([...position, `fafnir-resign ${mover}`], signal)
        : JSON.parse(json)
    await pause
    return () => this.#record(state)
  }
}
