// The variations round the move on the board.

import {byId, refill, svg} from './dom.js'

/** @typedef {import('./game.js').Game} Game */

const [columns, cell] = [10, 30]

/**
 * A row for each node of this game within the columns. A first child stays in its parent's.
 * @param {Game} game
 * @param {number} firstDepth
 */
function rowsOf({tree, line}, firstDepth) {
  /** @type {Map<number, number>} */
  const rows = new Map()
  let used = 0
  for (let node = line[0]; node === line[0] || tree.parents[node] >= 0; ++node) {
    const [column, parent] = [tree.depths[node] - firstDepth, tree.parents[node]]
    if (column < 0 || column >= columns) continue
    const inherited = tree.children[parent]?.[0] === node ? rows.get(parent) : undefined
    rows.set(node, inherited ?? used++)
  }
  return rows
}

/**
 * @param {Game} game
 * @param {number} node
 * @param {Spot} spot
 */
function bead(game, node, {x, y}) {
  const {tree, saved} = game
  const color = {B: 'black', W: 'white'}[tree.moves[node][0]] ?? 'set-up'
  const element = svg(
    'g',
    {class: `${color} ${node === saved.node ? 'here' : ''}`, 'data-node': node},
    svg('circle', {cx: x, cy: y, r: 12.5}),
    svg('text', {x, y}, tree.moves[node] ? String(tree.numbers[node]) : ''),
  )
  element.addEventListener('click', () => game.goTo(() => node))
  return element
}

/** @param {Game} game */
export function drawTree(game) {
  const {tree, saved} = game
  refill('tree', [saved.id, saved.node, tree.keys], () => {
    const firstDepth = Math.max(0, tree.depths[saved.node] - columns / 2)
    const rows = rowsOf(game, firstDepth)
    const spotOf = (/** @type {number} */ node, row = rows.get(node) ?? 0) => ({
      x: cell * (tree.depths[node] - firstDepth + 0.5),
      y: cell * (row + 0.5),
    })
    const edges = [...rows].map(([node, row]) => {
      const parent = tree.parents[node]
      if (parent < 0) return ''
      const [from, to] = [spotOf(parent, rows.get(parent) ?? row), spotOf(node)]
      return `M${from.x} ${from.y}V${Math.max(from.y, to.y - cell)}L${to.x} ${to.y}`
    })
    const height = cell * (Math.max(...rows.values()) + 1)
    byId('tree', SVGSVGElement).setAttribute('viewBox', `0 0 ${columns * cell} ${height}`)
    const beads = [...rows.keys()].map((node) => bead(game, node, spotOf(node)))
    return [svg('path', {d: edges.join('')}), ...beads]
  })
}
