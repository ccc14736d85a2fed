// Records on their way to and from the disk, or a link.

import {byId, html, messageOf, setText} from './dom.js'
import {askJson, encoded, loadCommand, stateAfter} from './engine.js'
import {hasLinkedGame, linkTo, takeLinkedGame} from './link.js'
import {openRecord} from './opening.js'
import {sentence} from './words.js'

/** @param {Saved} saved */
export function download({sgf, summary, time}) {
  const url = URL.createObjectURL(new Blob([sgf, '\n'], {type: 'application/x-go-sgf'}))
  const day = new Date(time || Date.now()).toLocaleDateString('sv')
  const variant = summary.title.split(/\W/)[0].toLowerCase()
  html('a', {href: url, download: `fafnir-${variant}-${day}.sgf`}).click()
  setTimeout(() => URL.revokeObjectURL(url), 60_000)
}

/**
 * Asks which game a record is, until it reads as that or the person gives up.
 * @param {Uint8Array} bytes
 * @param {Inspection['suggestion']} suggestion
 * @returns {Promise<State | undefined>}
 */
function readAsChosen(bytes, suggestion) {
  const dialog = byId('open-as', HTMLDialogElement)
  const form = byId('open-as-form', HTMLFormElement)
  const choice = /** @type {RadioNodeList} */ (form.elements.namedItem('reading'))
  choice.value = suggestion?.variant ?? 'go'
  byId('open-as-hint', HTMLElement).hidden = !suggestion
  setText('open-as-problem', '')
  dialog.showModal()
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(undefined)
    form.onsubmit = async (event) => {
      event.preventDefault()
      const isSuggested = choice.value === suggestion?.variant
      const setUp = isSuggested ? suggestion.commands : [`fafnir-variant ${choice.value}`]
      try {
        resolve(await stateAfter([...setUp, loadCommand(bytes)]))
        dialog.close()
      } catch (error) {
        setText('open-as-problem', sentence(messageOf(error)))
      }
    }
  })
}

/**
 * The file goes as bytes, since only the engine can tell its encoding.
 * @param {import('./game.js').Game} game
 * @param {File} file
 */
export function upload(game, file) {
  game.replace(async () => {
    const bytes = new Uint8Array(await file.arrayBuffer())
    /** @type {Inspection} */
    const found = await askJson([`fafnir-inspect ${encoded(bytes)}`])
    game.clock.run(null, null)
    const state = await (found.names_variant
      ? stateAfter([loadCommand(bytes)])
      : readAsChosen(bytes, found.suggestion))
    if (!state) return undefined
    const opened = await openRecord(state.sgf, game.saved.level)
    // The engine's own spelling has lost the slips that it warned of.
    opened.state.warnings = state.warnings
    return opened
  })
}

/** @param {import('./game.js').Game} game */
export function share(game) {
  game.replace(async () => {
    const field = byId('link', HTMLInputElement)
    field.value = await linkTo(game.saved.sgf)
    byId('sharing', HTMLDialogElement).showModal()
    // Without https there is no clipboard, and the selected text has to be copied by hand.
    byId('copy-link', HTMLElement).hidden = !navigator.clipboard
    field.select()
    return undefined
  })
}

/**
 * People sit on both sides, so that Fafnir does not move for a friend.
 * @param {import('./game.js').Game} game
 */
export function followLink(game) {
  if (!hasLinkedGame()) return
  const linked = takeLinkedGame()
  linked.catch(() => {})
  game.replace(async () => {
    const state = await stateAfter([loadCommand(await linked)])
    const opened = await openRecord(state.sgf, game.saved.level)
    opened.saved.seats = {black: 'human', white: 'human'}
    return opened
  })
}
