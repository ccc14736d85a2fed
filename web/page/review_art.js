// What a study adds to the board: the file's marks, the best moves, a line, the treasures' danger.

import {mark} from './board_art.js'
import {svg} from './dom.js'
import {place} from './geometry.js'

/** @typedef {import('./game.js').Game} Game */

/**
 * @param {string} text
 * @param {Vertex} vertex
 * @param {string} classes
 */
function label(text, vertex, classes) {
  return svg('text', {...place(vertex), class: `label ${classes}`, 'data-at': vertex}, text)
}

/** @param {State} state */
function marksOfFile(state) {
  return state.marks.flatMap(({shape, vertices, text}) =>
    vertices.map((vertex) => {
      const ink = state.black.stones.includes(vertex) ? 'markup light' : 'markup'
      return text === undefined ? mark(shape, vertex, ink) : label(text, vertex, ink)
    }),
  )
}

/**
 * @param {Vertex[]} line
 * @param {Color} mover
 */
function numberedStones(line, mover) {
  return line.flatMap((vertex, place) => {
    if (vertex === 'pass' || line.indexOf(vertex) < place) return []
    const isBlack = (place % 2 === 0) === (mover === 'black')
    return [
      mark('ghost-stone', vertex, isBlack ? 'black' : 'white'),
      label(String(place + 1), vertex, isBlack ? 'light' : ''),
    ]
  })
}

/**
 * @param {Assessment} assessment
 * @param {Color} mover
 */
function verdicts({candidates, treasures}, mover) {
  const figure = (/** @type {number} */ chance) => String(Math.round(100 * chance))
  return [
    ...candidates.flatMap(({move, win_rate: blacks}, rank) =>
      move === 'pass'
        ? []
        : [
            mark('candidate', move, rank === 0 ? 'best' : ''),
            label(figure(mover === 'black' ? blacks : 1 - blacks), move, 'chance'),
          ],
    ),
    ...Object.entries(treasures).map(([vertex, {black, white}]) =>
      label(figure(black + white), vertex, 'peril light'),
    ),
  ]
}

/** @param {Game} game */
export function overlaysOf({state, saved, assessment, preview}) {
  if (preview.length > 0) return numberedStones(preview, state.to_move)
  const isJudged = saved.reviewing && assessment && !state.ending
  return [...(isJudged ? verdicts(assessment, state.to_move) : []), ...marksOfFile(state)]
}
