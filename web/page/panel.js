// Everything round the board.

import {byId, colors, html, setLines, setText} from './dom.js'
import {drawGraph} from './graph.js'
import {capitalized, forecastOf, rulesOf, sentence, status, termsOf} from './words.js'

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
  const human = name || (game.humans.length === 2 ? capitalized(color) : 'You')
  if (seat.options[0].text !== human) seat.options[0].text = human
  setText(`${color}-prisoners`, `${prisoners} captured`)
  const clutch = byId(`${color}-eggs`, HTMLElement)
  clutch.hidden = !game.state.dragons
  clutch.replaceChildren(
    ...Array.from({length: eggs > mostEggsDrawn ? 1 : eggs}, () => html('i', {class: 'egg'})),
    eggs === 1 ? '1 egg' : `${eggs} eggs`,
  )
}

/**
 * @param {Game} game
 * @param {Dragon} dragon
 */
function dragonEntry(game, dragon) {
  const isOwn = game.isAtEnd && game.humans.includes(dragon.color)
  const field = html('input', {
    value: dragon.name,
    maxlength: 24,
    'aria-label': 'Rename this dragon',
  })
  field.addEventListener('change', () => {
    field.blur()
    game.rename(dragon.head, field.value)
  })
  return html(
    'li',
    {class: dragon.color},
    html('i', {class: 'chip'}),
    isOwn ? field : html('span', {}, dragon.name),
    html('small', {}, dragon.stones.length === 1 ? '1 stone' : `${dragon.stones.length} stones`),
  )
}

let listedDragons = ''

/** @param {Game} game */
function drawDragons(game) {
  const {dragons, story} = game.state
  byId('roster', HTMLElement).hidden = !dragons?.length
  byId('story', HTMLElement).hidden = !dragons
  setLines('story', story.length > 0 ? story : ['No dragon has hatched yet.'])
  const list = byId('dragons', HTMLElement)
  const wanted = JSON.stringify([dragons, game.isAtEnd, game.humans, game.problem])
  // A name that is being typed must outlast the engine's move.
  if (wanted === listedDragons || list.contains(document.activeElement)) return
  listedDragons = wanted
  list.replaceChildren(...(dragons ?? []).map((dragon) => dragonEntry(game, dragon)))
}

/** @param {Game} game */
function drawControls(game) {
  const {saved, state} = game
  const enabled = {
    pass: game.isHumansTurn,
    hint: game.isHumansTurn,
    undo: game.undoTarget !== null,
    resign: !state.ending && game.humans.length > 0,
    first: saved.shown > 0,
    back: saved.shown > 0,
    forward: !game.isAtEnd,
    last: !game.isAtEnd,
  }
  // A button that was truly disabled would drop the keyboard's focus at every turn.
  for (const [id, isOn] of Object.entries(enabled)) byId(id, HTMLElement).ariaDisabled = `${!isOn}`
  byId('overlay', HTMLElement).ariaPressed = `${saved.overlay}`
  byId('pause', HTMLElement).hidden = game.humans.length > 0
  byId('resign', HTMLElement).hidden = game.humans.length === 0
  setText('pause', saved.paused ? 'Go on' : 'Pause')
  byId('level', HTMLSelectElement).value = String(saved.level)
  setText('move-number', `Move ${saved.shown}${game.isAtEnd ? '' : ` of ${saved.length}`}`)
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
  setText('warnings', state.warnings.map(sentence).join(' '))
  setText('comment', state.comment)
  setLines('rules', rulesOf(state))
  for (const color of colors) drawPlayer(game, color)
  drawControls(game)
  drawGraph(game.saved)
  setText('forecast', game.assessment && !state.ending ? forecastOf(game.assessment) : '')
  drawDragons(game)
}
