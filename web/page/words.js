// What the page says to the player.

import {colors} from './dom.js'

const go = [
  'Take turns to place a stone. Stones that touch no empty point are captured.',
  'Two passes end the game, and whoever holds more of the board wins.',
]
const treasures = [
  'Fill every side of a red treasure with your own stones, and you win at once. It gives no stone a liberty.',
]
const dragons = [
  'A stone must touch one of your own, even diagonally, or hatch on a nest for one egg.',
]
const otherwise = 'The rest is Go: surround stones to capture them. After two passes, land decides.'
const signs =
  'A small square shows whose land a point is. Faded stones are dead, and will be taken.'

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1)
}

/** @param {string} text */
export function sentence(text) {
  return text === '' || text.endsWith('.') ? text : `${capitalized(text)}.`
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${number} ${noun}${number === 1 ? '' : 's'}`
}

/**
 * A game's line in the library.
 * @param {State} state At its end.
 */
export function summaryOf(state) {
  const {ending} = state
  return {
    title: `${state.title}, ${state.width}×${state.height}`,
    players: colors.map((color) => state[color].name || capitalized(color)).join(' – '),
    moves: state.moves.length,
    result: (ending?.by === 'count' && ending.declared) || (ending?.score ?? ''),
  }
}

/** @param {State} state */
export function rulesOf(state) {
  const lines = [...(state.dragons ? dragons : []), ...(state.treasures.length ? treasures : [])]
  return [...(lines.length > 0 ? [...lines, otherwise] : go), signs]
}

/** @param {State} state */
export function termsOf(state) {
  const rules = state.rules === 'aga' ? 'AGA' : state.rules.replace(/\b\w/g, capitalized)
  const points = state.handicap_points > 0 ? ` (${state.handicap_points} to White)` : ''
  const handicap = state.handicap > 0 ? ` · handicap ${state.handicap}${points}` : ''
  return `${state.width}×${state.height} · ${rules} rules · komi ${state.komi}${handicap}`
}

/**
 * @param {Ending} ending
 * @param {State} state
 */
function outcome(ending, {komi, handicap_points: points}) {
  const [, letter, how] = /^([BW])\+(.*)/.exec(ending.score) ?? []
  const winner = letter === 'B' ? 'Black' : 'White'
  if (ending.by === 'treasure') return `${winner} takes the treasure ${ending.treasure} and wins!`
  if (ending.by === 'count') {
    const {black, white} = ending
    const forHandicap = points > 0 ? `, ${points} for the handicap` : ''
    const count = `Black has ${black.points}, White ${white.points}${forHandicap} and ${komi} komi.`
    const differs = ending.declared !== '' && ending.declared !== ending.score
    const record = differs ? ` But the record gives the result as ${ending.declared}.` : ''
    return `${letter ? `${winner} wins by ${how}` : 'A draw'}. ${count}${record}`
  }
  if (letter && how.startsWith('R')) return `${winner} wins by resignation.`
  if (letter && how.startsWith('T')) return `${winner} wins on time.`
  return `The record gives the result as ${ending.score}.`
}

/** @param {number} chance */
export function percent(chance) {
  return `${Math.round(100 * chance)}%`
}

/** @param {number} rate Black's. */
export function chancesOf(rate) {
  const blacks = Math.round(100 * rate)
  return `Black ${blacks}% · White ${100 - blacks}%`
}

/** @param {number} lead Black's. */
export function leadOf(lead) {
  return `${lead > 0 ? 'B' : 'W'}+${Math.abs(lead).toFixed(1)}`
}

/**
 * How the game may end: by the count, and by which treasure.
 * @param {Assessment} assessment
 */
export function forecastOf({score, wins_by: winsBy, treasures}) {
  const leader = score !== null && score > 0 ? 'Black' : 'White'
  const count = score === null ? [] : [`If counted, ${leader} by ${Math.abs(score).toFixed(1)}.`]
  const fates = Object.entries(treasures)
  if (fates.length === 0) return count.join('')
  const ways = colors.map((color) => {
    const [[likeliest]] = fates.sort(([, a], [, b]) => b[color] - a[color])
    const {treasure, count} = winsBy[color]
    const which = treasure >= 0.05 ? ` (most likely ${likeliest})` : ''
    return `${capitalized(color)}: ${percent(count)} by count, ${percent(treasure)} by treasure${which}.`
  })
  return [...ways, ...count].join('\n')
}

/** @param {import('./game.js').Game} game */
function whoseTurn(game) {
  const mover = capitalized(game.state.to_move)
  if (game.isBrowsing) return `Looking back. ${mover} to play.`
  if (game.isEnginesTurn) return 'Fafnir is thinking…'
  if (!game.isHumansTurn || game.saved.paused) return 'Paused.'
  if (game.state.legal.length === 0) return `${mover} has nowhere to play, and must pass.`
  return game.humans.length === 1 ? 'Your move.' : `${mover} to play.`
}

/** @param {import('./game.js').Game} game */
export function status(game) {
  const {state, hint} = game
  if (state.ending) return outcome(state.ending, state)
  const last = state.moves.at(-1)
  const lines = [
    game.isInVariation && 'A variation.',
    last &&
      `${capitalized(last.color)} ${last.vertex === 'pass' ? 'passed' : `played ${last.vertex}`}.`,
    ...colors.map((color) => {
      const threatened = state[color].threatens.join(' and ')
      return threatened && `${capitalized(color)} is one move from taking ${threatened}!`
    }),
    game.seeksHint ? 'Looking for a hint…' : whoseTurn(game),
    hint && `Fafnir would ${hint === 'pass' ? 'pass' : `play ${hint}`}.`,
  ]
  return lines.filter(Boolean).join(' ')
}
