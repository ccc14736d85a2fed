// The count, as a sum that a beginner can follow.

import {byId, colors, html, refill, setText} from './dom.js'

/**
 * @param {Count} count
 * @param {State} state
 * @returns {[string, ...(number | null)[]][]}
 */
function sums(count, state) {
  const both = (/** @type {(tally: Tally) => number | null} */ part) =>
    colors.map((color) => part(count[color]))
  return [
    ['Surrounded points (squares)', ...both((tally) => tally.territory.length)],
    ['Stones on the board', ...both((tally) => tally.stones)],
    ['Captured and dead stones', ...both((tally) => tally.prisoners)],
    ['For the handicap', null, state.handicap_points || null],
    ['Komi, for going second', null, state.komi],
    ['Total', ...both((tally) => tally.points + tally.bonus)],
  ]
}

/** @param {import('./game.js').Game} game */
export function drawCount(game) {
  const {count, state} = game
  byId('count', HTMLElement).hidden = !count
  if (!count) return
  const rows = sums(count, state).filter(([, black, white]) => black !== null || white !== null)
  refill('sums', rows, () =>
    rows.map(([title, ...figures]) =>
      html(
        'tr',
        {},
        html('th', {scope: 'row'}, title),
        ...figures.map((figure) => html('td', {}, String(figure ?? ''))),
      ),
    ),
  )
  byId('marking', HTMLElement).hidden = !game.mayMarkDead
  const unsettled = `The ringed stones at ${count.unsettled[0]} are unsettled: whoever plays there first decides whether they live.`
  setText('unsettled', count.unsettled.length > 0 ? unsettled : '')
}
