// The layers of a board, from the wood up. The shapes themselves are in index.html.

import {colors, svg} from './dom.js'
import {body, features, nameTag} from './dragon_art.js'
import {at, columns, name, spacing} from './geometry.js'

/** The wood beyond the lines: wide where the coordinates are, which must be legible on a phone. */
const margin = {labelled: 142, plain: 68}
const labelsAt = 98

/** @param {Size} size */
export function woodOf({width, height}) {
  const [across, down] = [(width - 1) * spacing, (height - 1) * spacing]
  const both = margin.labelled + margin.plain
  return {x: -margin.labelled, y: -down - margin.plain, width: across + both, height: down + both}
}

/**
 * @param {string} shape
 * @param {Vertex} vertex
 * @param {string} classes
 */
export function mark(shape, vertex, classes = '') {
  const attributes = {href: `#${shape}`, transform: at(vertex), 'data-at': vertex}
  return svg('use', {...attributes, class: `${shape} ${classes}`})
}

/** @param {number} lines */
function starLines(lines) {
  const inset = lines >= 13 ? 3 : 2
  return lines < 9
    ? []
    : [inset, lines - 1 - inset, ...(lines > 13 && lines % 2 ? [lines >> 1] : [])]
}

/** @param {Size} size */
function starPoints({width, height}) {
  const spots = starLines(width).flatMap((x) => starLines(height).map((y) => ({x, y})))
  if (width % 2 && height % 2) spots.push({x: width >> 1, y: height >> 1})
  return spots.map((spot) => mark('star', name(spot)))
}

/** @param {Size} size */
export function grid(size) {
  const [right, top] = [(size.width - 1) * spacing, -(size.height - 1) * spacing]
  const labels = []
  let lines = ''
  for (let x = 0; x < size.width; ++x) {
    lines += `M${x * spacing} 0V${top}`
    labels.push(svg('text', {x: x * spacing, y: labelsAt}, columns[x]))
  }
  for (let y = 0; y < size.height; ++y) {
    lines += `M0 ${-y * spacing}H${right}`
    labels.push(svg('text', {x: -labelsAt, y: -y * spacing}, String(y + 1)))
  }
  return [
    svg('rect', {class: 'wood', rx: 18, ...woodOf(size)}),
    svg('path', {class: 'lines', d: lines}),
    svg('rect', {class: 'border', x: 0, y: top, width: right, height: -top}),
    svg('g', {class: 'coordinates'}, ...labels),
    ...starPoints(size),
  ]
}

/** @param {State} state */
function nests(state) {
  const taken = new Set([...state.black.stones, ...state.white.stones])
  const free = [...new Set([...state.black.nests, ...state.white.nests])].filter(
    (v) => !taken.has(v),
  )
  return free.flatMap((nest) => {
    const layers = colors.filter(
      (color) => state[color].eggs > 0 && state[color].nests.includes(nest),
    )
    return [mark('nest', nest), ...layers.map((color) => mark(`${color}-egg`, nest))]
  })
}

/** @param {State} state */
function treasures(state) {
  const inDanger = [...state.black.threatens, ...state.white.threatens]
  const taken = state.ending?.by === 'treasure' ? [state.ending.treasure] : []
  return [
    ...inDanger.map((vertex) => mark('halo', vertex, 'danger')),
    ...taken.map((vertex) => mark('halo', vertex, 'taken')),
    ...state.treasures.map((vertex) => mark('treasure', vertex)),
  ]
}

/** @param {State} state */
function deadStones(state) {
  return state.ending?.by === 'count' ? state.ending.dead : []
}

/**
 * Dead stones are drawn as mere stones.
 * @param {State} state
 * @returns {Dragon[]}
 */
function livingDragons(state) {
  const lives = (/** @type {Vertex} */ stone) => !deadStones(state).includes(stone)
  return (state.dragons ?? []).flatMap((dragon) => {
    const head = [dragon.head, ...dragon.stones].find(lives)
    return head ? [{...dragon, head, links: dragon.links.filter((ends) => ends.every(lives))}] : []
  })
}

/** @param {State} state */
export function nameTags(state) {
  return livingDragons(state).map((dragon) => nameTag(dragon, state))
}

/** @param {State} state */
export function pieces(state) {
  const count = state.ending?.by === 'count' ? state.ending : null
  const dead = deadStones(state)
  const living = livingDragons(state)
  const last = state.moves.at(-1)?.vertex ?? 'pass'
  return [
    ...nests(state),
    ...treasures(state),
    ...living.map(body),
    ...colors.flatMap((color) =>
      state[color].stones.map((v) => mark('stone', v, dead.includes(v) ? `${color} dead` : color)),
    ),
    ...(last === 'pass' ? [] : [mark('last-move', last)]),
    ...living.map(features),
    ...(count?.unsettled ?? []).map((vertex) => mark('unsettled-ring', vertex)),
    ...colors.flatMap((color) =>
      (count?.[color].territory ?? []).map((v) => mark('territory', v, color)),
    ),
  ]
}

/**
 * A stone is marked only if it is likely to be lost.
 * @param {State} state
 * @param {Record<Vertex, number>} ownership
 */
export function shading(state, ownership) {
  return Object.entries(ownership)
    .filter(([, share]) => Math.abs(share) >= 0.15)
    .filter(([vertex, share]) => !state[share > 0 ? 'black' : 'white'].stones.includes(vertex))
    .map(([vertex, share]) =>
      svg('use', {
        href: '#territory',
        class: `ownership ${share > 0 ? 'black' : 'white'}`,
        transform: `${at(vertex)} scale(${1.5 * Math.abs(share)})`,
      }),
    )
}
