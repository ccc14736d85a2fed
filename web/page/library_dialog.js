// The list of the games that the browser keeps.

import {button, byId, html} from './dom.js'
import {download} from './files.js'
import {allGames, remove} from './library.js'
import {takeUp} from './opening.js'
import {counted} from './words.js'

/** @typedef {import('./game.js').Game} Game */

/**
 * @param {Game} game
 * @param {Saved} saved
 */
function entry(game, saved) {
  const {title, players, moves, result} = saved.summary
  const day = new Date(saved.time).toLocaleDateString()
  const open = () => {
    game.replace(() => takeUp(saved))
    byId('library', HTMLDialogElement).close()
  }
  const erase = () => {
    if (!confirm(`Delete this game for good?\n${title}: ${players}`)) return
    remove(saved)
    list(game)
  }
  const exported = button('Export', () => download(saved))
  return html(
    'li',
    {},
    html('p', {}, players, html('small', {}, [title, counted(moves, 'move'), day].join(' · '))),
    html('strong', {}, result || 'Unfinished'),
    saved.id === game.saved.id
      ? html('div', {class: 'buttons'}, html('small', {}, 'On the board'), exported)
      : html('div', {class: 'buttons'}, button('Take up', open), exported, button('Delete', erase)),
  )
}

/** @param {Game} game */
function list(game) {
  const entries = allGames().map((saved) => entry(game, saved))
  const nothing = html('li', {}, game.storageTrouble || 'No game is stored.')
  byId('games', HTMLElement).replaceChildren(...(entries.length > 0 ? entries : [nothing]))
}

/** @param {Game} game */
export function openLibrary(game) {
  const dialog = byId('library', HTMLDialogElement)
  game.hold()
  dialog.onclose = () => game.resume()
  list(game)
  dialog.showModal()
}
