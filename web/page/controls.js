// Buttons and keys.

import {byId, colors, html} from './dom.js'
import {loadCommand, stateAfter} from './engine.js'
import {movesAcross} from './graph.js'
import {NewGameDialog} from './new_game.js'

/** @typedef {import('./game.js').Game} Game */

/** @param {Game} game */
function download(game) {
  const url = URL.createObjectURL(new Blob([game.saved.sgf, '\n'], {type: 'application/x-go-sgf'}))
  const day = new Date().toLocaleDateString('sv')
  html('a', {href: url, download: `fafnir-${game.state.variant}-${day}.sgf`}).click()
  setTimeout(() => URL.revokeObjectURL(url), 60_000)
}

/**
 * The file goes as bytes, since only the engine can tell its encoding.
 * @param {Game} game
 * @param {File} file
 */
function upload(game, file) {
  const load = (/** @type {string | Uint8Array} */ sgf) => stateAfter([loadCommand(sgf)])
  // Twice, because it is the engine's own spelling of the file that must fit in later requests.
  const read = async () => load((await load(new Uint8Array(await file.arrayBuffer()))).sgf)
  game.replace(read, {seats: {black: 'human', white: 'human'}})
}

/** @param {Game} game */
function wireButtons(game) {
  const dialog = new NewGameDialog(game)
  const actions = {
    new: () => dialog.open(),
    open: () => byId('file', HTMLElement).click(),
    save: () => download(game),
    pass: () => game.play('pass'),
    undo: () => game.undo(),
    hint: () => game.askForHint(),
    resign: () => game.resign(),
    pause: () => game.change({paused: !game.saved.paused}),
    overlay: () => game.toggleOverlay(),
    first: () => game.step(() => 0),
    back: () => game.step((shown) => shown - 1),
    forward: () => game.step((shown) => shown + 1),
    last: () => game.step(() => Infinity),
  }
  for (const [id, action] of Object.entries(actions)) {
    byId(id, HTMLElement).addEventListener('click', action)
  }
}

/** @param {Game} game */
function wireFields(game) {
  for (const color of colors) {
    const seat = byId(`${color}-seat`, HTMLSelectElement)
    seat.addEventListener('change', () =>
      game.change({seats: {...game.saved.seats, [color]: seat.value}}),
    )
  }
  const level = byId('level', HTMLSelectElement)
  level.addEventListener('change', () =>
    game.change({level: Number(level.value), paused: game.saved.paused}),
  )
  const file = byId('file', HTMLInputElement)
  file.addEventListener('change', () => {
    if (file.files?.[0]) upload(game, file.files[0])
    file.value = ''
  })
  const graph = byId('graph', SVGSVGElement)
  graph.addEventListener('click', (event) => {
    const {left, width} = graph.getBoundingClientRect()
    game.step(() => Math.round(((event.clientX - left) / width) * movesAcross(game.saved)))
  })
}

/** @param {KeyboardEvent} event */
function pressShortcut(event) {
  const isTyping = event.target instanceof Element && event.target.closest('input, select, dialog')
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return
  for (const button of document.querySelectorAll('button')) {
    if (button.hidden || button.ariaKeyShortcuts?.toLowerCase() !== event.key.toLowerCase())
      continue
    event.preventDefault()
    button.click()
  }
}

/** @param {Game} game */
export function wireControls(game) {
  wireButtons(game)
  wireFields(game)
  document.addEventListener('keydown', pressShortcut)
}
