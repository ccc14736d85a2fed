// Buttons and keys.

import {byId, colors, setText} from './dom.js'
import {download, followLink, share, upload} from './files.js'
import {wireGraph} from './graph.js'
import {openLibrary} from './library_dialog.js'
import {NewGameDialog} from './new_game.js'

/** @typedef {import('./game.js').Game} Game */

/** In milliseconds. */
const doubleClick = 600
const timeToConfirm = 4000

/** @param {Game} game */
function passOnce(game) {
  let last = -Infinity
  return (/** @type {Event} */ event) => {
    if (event.timeStamp - last < doubleClick) return
    last = event.timeStamp
    game.play('pass')
  }
}

/** @param {Game} game */
function resignIfSure(game) {
  let askedAt = -Infinity
  let timer = 0
  const forget = () => {
    askedAt = -Infinity
    clearTimeout(timer)
    setText('resign', 'Resign')
  }
  return (/** @type {Event} */ event) => {
    if (event.timeStamp - askedAt < doubleClick) return
    const isSure = askedAt > -Infinity
    forget()
    if (isSure) return game.resign()
    askedAt = event.timeStamp
    setText('resign', 'Sure?')
    timer = setTimeout(forget, timeToConfirm)
  }
}

/** @param {Game} game */
function wireButtons(game) {
  const dialog = new NewGameDialog(game)
  const actions = {
    new: () => dialog.open(),
    shelf: () => openLibrary(game),
    open: () => byId('file', HTMLElement).click(),
    save: () => download(game.saved),
    share: () => share(game),
    'copy-link': () => navigator.clipboard.writeText(byId('link', HTMLInputElement).value),
    pass: passOnce(game),
    undo: () => game.undo(),
    hint: () => game.askForHint(),
    resign: resignIfSure(game),
    'play-on': () => game.playOn(),
    pause: () => game.pauseOrGoOn(),
    overlay: () => game.change({overlay: !game.saved.overlay}),
    reviewing: () => game.change({reviewing: !game.saved.reviewing}),
    first: () => game.step(-Infinity),
    back: () => game.step(-1),
    forward: () => game.step(1),
    last: () => game.step(Infinity),
    return: () => game.returnToGame(),
    other: () => game.goTo(() => game.tree.otherThan(game.saved.node)),
  }
  for (const [id, action] of Object.entries(actions)) {
    byId(id, HTMLElement).addEventListener('click', action)
  }
  for (const closer of document.querySelectorAll('.close')) {
    closer.addEventListener('click', () => closer.closest('dialog')?.close())
  }
}

/**
 * @param {string} id
 * @param {(value: string) => void} action
 */
function onChoice(id, action) {
  const menu = byId(id, HTMLSelectElement)
  menu.addEventListener('change', () => action(menu.value))
}

/** @param {Game} game */
function wireFields(game) {
  for (const color of colors) {
    onChoice(`${color}-seat`, (seat) =>
      game.change({seats: {...game.saved.seats, [color]: seat}, paused: false}),
    )
  }
  onChoice('level', (level) => game.change({level: Number(level)}))
  onChoice('game-in-file', (root) => game.goTo(() => game.tree.mainLine(Number(root)).at(-1)))
  const file = byId('file', HTMLInputElement)
  file.addEventListener('change', () => {
    if (file.files?.[0]) upload(game, file.files[0])
    file.value = ''
  })
}

/** @param {KeyboardEvent} event */
function pressShortcut(event) {
  const isTyping = event.target instanceof Element && event.target.closest('input, dialog')
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return
  for (const button of document.querySelectorAll('button')) {
    const key = button.getAttribute('aria-keyshortcuts')
    if (button.hidden || key?.toLowerCase() !== event.key.toLowerCase()) continue
    event.preventDefault()
    button.click()
  }
}

/** @param {Game} game */
export function wireControls(game) {
  wireButtons(game)
  wireFields(game)
  wireGraph(game)
  document.addEventListener('keydown', pressShortcut)
  addEventListener('hashchange', () => followLink(game))
}
