import {Board} from './board.js'
import {wireControls} from './controls.js'
import {byId} from './dom.js'
import {Game} from './game.js'
import {drawPanel} from './panel.js'
import {firstGame, restore} from './storage.js'

/** @type {Start} */
const start = await (await fetch('start')).json()
const game = await Game.open(restore(start)).catch((error) => {
  if (confirm(`The saved game did not open: ${error.message}\nStart a new one in its place?`)) {
    return Game.open(firstGame(start))
  }
  throw error
})
const root = byId('board', SVGSVGElement)
const board = new Board(root, (vertex) => game.play(vertex))

game.addEventListener('change', () => {
  const ownership = game.saved.overlay && !game.state.ending ? game.assessment?.ownership : {}
  board.draw(game.state, {isOpen: game.isHumansTurn, hint: game.hint, ownership})
  drawPanel(game)
})
wireControls(game)
game.resume()
root.focus({preventScroll: true})
