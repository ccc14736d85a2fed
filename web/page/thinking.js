// What the engine works on between a player's actions. A job yields the change to make, and does
// not make it, as by then a player may have acted.

import {ask, askJson, replay, stateAfter} from './engine.js'

/** @typedef {import('./game.js').Game} Game */

const evaluationsForPosition = 600
/** Few enough for the graph to be seen to grow. Each batch costs one search more. */
const movesInBatch = 8
/** So that a move can be seen to arrive. */
const shortestThought = 300

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 */
async function assess(game, signal) {
  const isHint = game.seeksHint
  const command = isHint ? 'fafnir-assess' : `fafnir-assess ${evaluationsForPosition}`
  /** @type {Assessment} */
  const assessment = await askJson([...replay(game.saved), command], signal)
  return () => {
    const key = game.tree.keys[game.saved.node]
    if (isHint || game.saved.rates[key] === undefined) game.saved.rates[key] = assessment.win_rate
    game.assessment = assessment
    game.hint = isHint ? assessment.move : null
    game.seeksHint = false
  }
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 */
async function findMove(game, signal) {
  const pause = new Promise((resolve) => setTimeout(resolve, shortestThought))
  const position = game.beforeMove()
  const mover = game.state.to_move
  const {clock, level} = game.saved
  const times = clock && [
    `kata-time_settings fischer ${clock.main} ${clock.increment}`,
    `time_left ${mover} ${Math.floor(clock.left[mover])} 0`,
  ]
  const commands = [...position, ...(times ?? []), `fafnir-level ${level}`, `genmove ${mover}`]
  const [move, json] = (await ask([...commands, 'fafnir-state'], signal)).slice(-2)
  /** @type {State} */
  const state =
    move === 'resign'
      ? await stateAfter([...position, `fafnir-resign ${mover}`], signal)
      : JSON.parse(json)
  await pause
  return () => game.showMove(state)
}

/**
 * @param {Game} game
 * @param {number[]} nodes Moves that follow one another.
 * @param {AbortSignal} signal
 */
async function review({saved, tree}, nodes, signal) {
  const position = replay({sgf: saved.sgf, node: nodes[nodes.length - 1]})
  /** @type {MoveReview[]} */
  const reviews = await askJson([...position, `fafnir-review ${nodes.length}`], signal)
  return () => {
    for (const [place, node] of nodes.entries()) {
      const verdict = reviews.at(place - nodes.length)
      saved.rates[tree.keys[node]] ??= verdict?.win_rate ?? 0.5
      saved.faults[tree.keys[node]] = verdict?.fault ? verdict : null
    }
  }
}

/**
 * The moves of the line on the board that have no place in the graph yet, or in the review.
 * @param {Game} game
 */
export function unreviewed({saved, tree, line}) {
  const known = saved.reviewing ? saved.faults : saved.rates
  return line.filter((node) => tree.moves[node] && known[tree.keys[node]] === undefined)
}

/**
 * Starts the most urgent job, if there is one.
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<() => void> | undefined}
 */
export function nextJob(game, signal) {
  const isEnginesTime = game.isEnginesTurn && game.saved.clock !== null
  if (game.seeksHint || (!game.assessment && !isEnginesTime)) return assess(game, signal)
  if (game.isEnginesTurn) return findMove(game, signal)
  const {numbers} = game.tree
  const batch = unreviewed(game)
    .slice(0, movesInBatch)
    .filter((node, place, [first]) => numbers[node] === numbers[first] + place)
  return batch.length > 0 ? review(game, batch, signal) : undefined
}
