// Black's win rate through the game.

import {byId, setText, svg} from './dom.js'

const [width, height] = [300, 100]
/** So that the first moves do not fill the whole width. */
const shortestAxis = 20

/** @param {Saved} saved */
export function movesAcross(saved) {
  return Math.max(shortestAxis, saved.length)
}

/** @param {Saved} saved */
export function drawGraph(saved) {
  const across = (/** @type {number} */ moves) => (width * moves) / movesAcross(saved)
  const known = saved.rates.flatMap((rate, moves) =>
    typeof rate === 'number' ? [{x: across(moves), y: height * (1 - rate)}] : [],
  )
  const curve = known.map(({x, y}) => `${x},${y}`).join(' ')
  const [left, right] = [known[0]?.x ?? 0, known.at(-1)?.x ?? 0]
  byId('graph', SVGSVGElement).replaceChildren(
    svg('rect', {class: 'white-share', x: left, width: right - left, height}),
    svg('polygon', {class: 'black-share', points: `${left},${height} ${curve} ${right},${height}`}),
    svg('path', {class: 'even', d: `M0 ${height / 2}H${width}`}),
    svg('polyline', {class: 'curve', points: curve}),
    svg('path', {class: 'now', d: `M${across(saved.shown)} 0V${height}`}),
  )
  const rate = saved.rates[saved.shown]
  const percent = Math.round(100 * (rate ?? 0))
  setText('chances', typeof rate === 'number' ? `Black ${percent}% · White ${100 - percent}%` : '')
}
