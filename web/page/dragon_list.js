// The dragons on the board, and their story.

import {button, byId, html, refill, setLines} from './dom.js'
import {counted} from './words.js'

/** @typedef {import('./game.js').Game} Game */

/**
 * Swaps the name for a field. Enter or leaving it renames, and Escape gives up.
 * @param {Game} game
 * @param {Dragon} dragon
 * @param {HTMLElement} name
 */
function edit(game, dragon, name) {
  const field = html('input', {value: dragon.name, maxlength: 24, 'aria-label': 'The new name'})
  field.addEventListener('keydown', ({key}) => {
    if (key === 'Escape') field.value = dragon.name
    if (key === 'Escape' || key === 'Enter') field.blur()
  })
  field.addEventListener('blur', () => {
    field.replaceWith(name)
    if (field.value !== dragon.name) game.rename(dragon.head, field.value)
  })
  name.replaceWith(field)
  field.focus()
  field.select()
}

/**
 * @param {Game} game
 * @param {Dragon} dragon
 */
function entry(game, dragon) {
  const isDead = dragon.stones.every((stone) => game.count?.dead.includes(stone))
  const name = html('span', {}, dragon.name)
  const isOwn = game.isAtEnd && game.humans.includes(dragon.color)
  return html(
    'li',
    {class: `${dragon.color} ${isDead ? 'slain' : ''}`},
    html('i', {class: 'chip'}),
    name,
    html('small', {}, isDead ? 'dead' : counted(dragon.stones.length, 'stone')),
    isOwn ? button('Rename', () => edit(game, dragon, name)) : '',
  )
}

/** @param {Game} game */
export function drawDragons(game) {
  const {dragons, events} = game.state
  byId('roster', HTMLElement).hidden = !dragons
  setLines('story', events.length > 0 ? events : ['No dragon has hatched yet.'])
  // A name that is being typed must outlast the engine's move.
  if (document.querySelector('#dragons input')) return
  const content = [dragons, game.isAtEnd, game.humans, game.count?.dead]
  refill('dragons', content, () => (dragons ?? []).map((dragon) => entry(game, dragon)))
}
