// Everything round the board.

import {clockFace} from './clock.js'
import {drawCount} from './count_panel.js'
import {byId, colors, html, refill, setLines, setText} from './dom.js'
import {drawDragons} from './dragon_list.js'
import {drawGraph} from './graph.js'
import {drawReview} from './review_panel.js'
import {drawTree} from './tree_view.js'
import {capitalized, counted, forecastOf, rulesOf, sentence, status, termsOf} from './words.js'

/** @typedef {import('./game.js').Game} Game */

const mostEggsDrawn = 6

/**
 * @param {Game} game
 * @param {Color} color
 */
function drawPlayer(game, color) {
  const {name, prisoners, eggs} = game.state[color]
  const isToMove = !game.state.ending && game.state.to_move === color
  const card = byId(`${color}-player`, HTMLElement)
  card.classList.toggle('to-move', isToMove)
  card.classList.toggle('thinking', isToMove && (game.isEnginesTurn || game.seeksHint))
  const seat = byId(`${color}-seat`, HTMLSelectElement)
  seat.value = game.saved.seats[color]
  const own = game.saved.seats[color] === 'human' ? name : ''
  const human = own || (game.humans.length === 2 ? capitalized(color) : 'You')
  if (seat.options[0].text !== human) seat.options[0].text = human
  setText(`${color}-prisoners`, `${prisoners} captured`)
  const clutch = byId(`${color}-eggs`, HTMLElement)
  clutch.hidden = !game.state.dragons
  clutch.replaceChildren(
    ...Array.from({length: eggs > mostEggsDrawn ? 1 : eggs}, () => html('i', {class: 'egg'})),
    counted(eggs, 'egg'),
  )
}

/** @param {Game} game */
export function drawClocks({saved: {clock}}) {
  for (const color of colors) setText(`${color}-clock`, clock ? clockFace(clock.left[color]) : '')
}

/** @param {Game} game */
function drawControls(game) {
  const {saved, state, line} = game
  const enabled = {
    pass: game.isHumansTurn,
    hint: game.isHumansTurn,
    undo: game.undoLength !== null,
    resign: !state.ending && game.isAtEnd,
    pause: !state.ending,
    first: saved.node !== line[0],
    back: saved.node !== line[0],
    forward: !game.isAtEnd,
    last: !game.isAtEnd,
    return: !game.isLive,
    other: game.tree.otherThan(saved.node) !== undefined,
  }
  // A button that was truly disabled would drop the keyboard's focus at every turn.
  for (const [id, isOn] of Object.entries(enabled)) byId(id, HTMLElement).ariaDisabled = `${!isOn}`
  byId('overlay', HTMLElement).ariaPressed = `${saved.overlay}`
  byId('reviewing', HTMLElement).ariaPressed = `${saved.reviewing}`
  byId('pause', HTMLElement).hidden = game.humans.length > 0 && !saved.clock
  byId('resign', HTMLElement).hidden = game.humans.length === 0
  setText('pause', saved.paused || game.isBrowsing ? 'Go on' : 'Pause')
  byId('level', HTMLSelectElement).value = String(saved.level)
  const total = game.isAtEnd ? '' : ` of ${game.tree.numbers[line[line.length - 1]]}`
  setText('move-number', `Move ${state.moves.length}${total}`)
}

/** @param {Game} game */
function drawRecord(game) {
  const {tree, line} = game
  byId('variations', HTMLElement).hidden = tree.children.every((nodes) => nodes.length < 2)
  drawTree(game)
  refill('game-in-file', tree.games, () =>
    tree.games.map((root, i) => html('option', {value: root}, `Game ${i + 1} of the file`)),
  )
  const menu = byId('game-in-file', HTMLSelectElement)
  menu.hidden = tree.games.length < 2
  menu.value = String(line[0])
}

/** @param {Game} game */
export function drawPanel(game) {
  const {state} = game
  document.title = `${state.title} · Fafnir`
  setText('title', state.title)
  setText('terms', termsOf(state))
  setText('status', status(game))
  byId('status', HTMLElement).classList.toggle('final', state.ending !== null)
  setText('problem', sentence(game.problem))
  setText('warnings', [game.storageTrouble, ...state.warnings].map(sentence).join(' ').trim())
  setText('comment', state.comment)
  setLines('rules', rulesOf(state))
  for (const color of colors) drawPlayer(game, color)
  drawControls(game)
  drawClocks(game)
  drawCount(game)
  drawGraph(game)
  drawRecord(game)
  drawReview(game)
  setText('forecast', game.assessment && !state.ending ? forecastOf(game.assessment) : '')
  drawDragons(game)
}
