// Black's win rate along the line on the board.

import {byId, setText, svg} from './dom.js'
import {chancesOf} from './words.js'

/** @typedef {import('./game.js').Game} Game */

const [width, height] = [300, 100]
/** So that the first moves do not fill the whole width. */
const shortestAxis = 20

/**
 * The node for each number of moves, from none.
 * @param {Game} game
 */
function nodesByMove({line, tree}) {
  return line.filter((node, place) => place === 0 || tree.moves[node])
}

/** @param {Game} game */
function stepWidth(game) {
  return width / Math.max(shortestAxis, nodesByMove(game).length - 1)
}

/**
 * Each move has a strip of its own, so that one without a value is seen to be empty.
 * @param {(number | undefined)[]} rates
 * @param {number} step
 */
function strips(rates, step) {
  const paths = {'to-come': '', 'white-share': '', 'black-share': '', curve: ''}
  for (const [moves, rate] of rates.entries()) {
    const before = rates[moves - 1] ?? rate
    const [left, right] = [(moves - 1) * step, moves * step]
    const strip = `M${left} 0H${right}V${height}H${left}z`
    paths[rate === undefined ? 'to-come' : 'white-share'] += strip
    if (rate === undefined || before === undefined) continue
    const slope = `M${left} ${height * (1 - before)}L${right} ${height * (1 - rate)}`
    paths['black-share'] += `${slope}V${height}H${left}z`
    paths.curve += slope
  }
  return Object.entries(paths).map(([name, d]) => svg('path', {class: name, d}))
}

/** @param {Game} game */
export function drawGraph(game) {
  const {saved, tree, state} = game
  const keys = nodesByMove(game).map((node) => tree.keys[node])
  const rates = keys.map((key) => saved.rates[key])
  const step = stepWidth(game)
  const faults = keys.map((key, moves) => (saved.faults[key] ? `M${moves * step} 0v9` : ''))
  byId('graph', SVGSVGElement).replaceChildren(
    ...strips(rates, step),
    svg('path', {class: 'even', d: `M0 ${height / 2}H${width}`}),
    svg('path', {class: 'faults', d: saved.reviewing ? faults.join('') : ''}),
    svg('path', {class: 'now', d: `M${state.moves.length * step} 0V${height}`}),
  )
  const rate = saved.rates[tree.keys[saved.node]]
  setText('chances', rate === undefined ? '' : chancesOf(rate))
}

/** @param {Game} game */
export function wireGraph(game) {
  const frame = byId('graph-frame', HTMLElement)
  const tip = byId('graph-tip', HTMLElement)
  const nodeAt = (/** @type {MouseEvent} */ event) => {
    const box = frame.getBoundingClientRect()
    const moves = Math.round((((event.clientX - box.left) / box.width) * width) / stepWidth(game))
    const nodes = nodesByMove(game)
    return nodes[Math.max(0, Math.min(nodes.length - 1, moves))]
  }
  frame.addEventListener('click', (event) => game.goTo(() => nodeAt(event)))
  frame.addEventListener('pointerleave', () => (tip.hidden = true))
  frame.addEventListener('pointermove', (event) => {
    const node = nodeAt(event)
    const [rate, moves] = [game.saved.rates[game.tree.keys[node]], game.tree.numbers[node]]
    tip.textContent = `Move ${moves}: ${rate === undefined ? 'not evaluated yet' : chancesOf(rate)}`
    tip.hidden = false
    frame.style.setProperty('--pointed', `${(100 * moves * stepWidth(game)) / width}%`)
  })
}
