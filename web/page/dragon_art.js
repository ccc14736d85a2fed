// What turns linked stones into a dragon: a body, scales, a tail, a head and a name.

import {svg} from './dom.js'
import {at, heading, name, parse, place} from './geometry.js'

/**
 * For each stone but the head, the next one on its way there.
 * @param {Dragon} dragon
 */
function spineOf(dragon) {
  /** @type {Map<Vertex, Vertex>} */
  const ahead = new Map()
  const reached = new Set([dragon.head])
  for (const stone of reached) {
    for (const [a, b] of dragon.links) {
      const behind = a === stone ? b : b === stone ? a : null
      if (behind === null || reached.has(behind)) continue
      reached.add(behind)
      ahead.set(behind, stone)
    }
  }
  return ahead
}

/**
 * What lies under the stones.
 * @param {Dragon} dragon
 */
export function body(dragon) {
  const links = dragon.links.map(([from, to]) => {
    const isWeak = parse(from).x !== parse(to).x && parse(from).y !== parse(to).y
    const href = isWeak ? '#weak-link' : '#strong-link'
    return svg('use', {href, transform: at(from, heading(from, to))})
  })
  const spine = spineOf(dragon)
  const inner = new Set(spine.values())
  const [tail, next] = [...spine].filter(([stone]) => !inner.has(stone)).at(-1) ?? []
  if (tail && next)
    links.push(svg('use', {href: '#tail', transform: at(tail, heading(tail, next))}))
  return svg('g', {class: `dragon ${dragon.color}`}, ...links)
}

/**
 * What lies on the stones.
 * @param {Dragon} dragon
 */
export function features(dragon) {
  const spine = [...spineOf(dragon)]
  const scales = spine.map(([stone, next]) =>
    svg('use', {href: '#scales', transform: at(stone, heading(stone, next))}),
  )
  const gaze = spine.length > 0 ? heading(spine[0][0], dragon.head) : 90
  const head = svg('use', {href: '#head', transform: at(dragon.head, gaze)})
  return svg('g', {class: `dragon ${dragon.color}`}, ...scales, head)
}

/**
 * Above the head, or below it if that covers nothing and above would.
 * @param {Dragon} dragon
 * @param {State} state
 */
export function nameTag(dragon, state) {
  const head = parse(dragon.head)
  const pieces = [...state.black.stones, ...state.white.stones, ...state.treasures]
  const covers = (/** @type {number} */ step) => pieces.includes(name({...head, y: head.y + step}))
  const drop = head.y === state.height - 1 || (covers(1) && !covers(-1)) ? 76 : -56
  // Half of a name's width, in lines, so that a long one is not cut off by the edge.
  const reach = (dragon.name.length * state.width) / 100
  const anchor = head.x < reach ? 'start' : state.width - 1 - head.x < reach ? 'end' : 'middle'
  const shift = {start: -45, middle: 0, end: 45}[anchor]
  const {x, y} = place(dragon.head)
  const attributes = {x: x + shift, y: y + drop, 'text-anchor': anchor}
  return svg('text', {class: `name-tag ${dragon.color}`, ...attributes}, dragon.name)
}
