import {Board} from './board.js'
import {wireControls} from './controls.js'
import {byId, messageOf, setText} from './dom.js'
import {followLink} from './files.js'
import {Game} from './game.js'
import {firstGame, gameForThisTab} from './opening.js'
import {drawClocks, drawPanel} from './panel.js'
import {overlaysOf} from './review_art.js'
import {connect} from './transport.js'
import {sentence} from './words.js'

const start = await connect().catch((error) => {
  setText('problem', `Fafnir could not start. ${sentence(messageOf(error))}`)
  throw error
})
const opened = await gameForThisTab(start).catch((error) => {
  alert(`The game did not open, and is left as it was. ${sentence(messageOf(error))}`)
  return firstGame(start.is_record ? {...start, sgf: '(;SZ[9])', is_record: false} : start)
})
const game = new Game(opened)
const root = byId('board', SVGSVGElement)
const board = new Board(root, (vertex) => game.play(vertex), byId('aim', HTMLElement))

game.addEventListener('change', () => {
  board.draw(game.state, {
    isOpen: game.isHumansTurn,
    hint: game.hint,
    ownership: game.saved.overlay ? game.assessment?.ownership : {},
    overlays: overlaysOf(game),
  })
  drawPanel(game)
})
setInterval(() => {
  const loser = game.clock.tick()
  if (loser) game.loseOnTime(loser)
  drawClocks(game)
}, 200)
addEventListener('pagehide', () => game.announce())
wireControls(game)
game.resume()
followLink(game)
root.focus({preventScroll: true})
