// The lists of a review: the best moves, the treasures' danger and the mistakes.

import {button, byId, html, refill, setLines, setText} from './dom.js'
import {unreviewed} from './thinking.js'
import {capitalized, counted, leadOf, percent} from './words.js'

/** @typedef {import('./game.js').Game} Game */

const movesTold = 6

/**
 * Pointing at it lays its line out on the board.
 * @param {Game} game
 * @param {Assessment['candidates'][0]} candidate
 */
function candidateEntry(game, {move, win_rate: blacks, lead, line}) {
  const show = (/** @type {Vertex[]} */ moves) => () => {
    game.preview = moves
    game.announce()
  }
  const chance = percent(game.state.to_move === 'black' ? blacks : 1 - blacks)
  const entry = button(`${move} · ${chance} · ${leadOf(lead)}`, show(line))
  entry.append(html('small', {}, line.slice(0, movesTold).join(' ')))
  for (const event of ['mouseenter', 'focus']) entry.addEventListener(event, show(line))
  for (const event of ['mouseleave', 'blur']) entry.addEventListener(event, show([]))
  return html('li', {}, entry)
}

/**
 * It leads to the position in which the mistake was made.
 * @param {Game} game
 * @param {number} node
 * @param {MoveReview} review
 */
function mistakeEntry(game, node, review) {
  const points = review.point_loss === null ? '' : ` and ${review.point_loss.toFixed(1)} points`
  const better = review.best_line.slice(0, movesTold).join(' ')
  const title = `${review.number}. ${capitalized(review.color)} ${review.move}: ${review.fault}`
  const entry = button(title, () => game.goTo(() => game.tree.parents[node]))
  entry.append(html('small', {}, `Costs ${percent(review.win_loss)}${points}. Better: ${better}`))
  return html('li', {class: review.color}, entry)
}

/** @param {Game} game */
function drawMistakes(game) {
  const {saved, tree, line} = game
  const mistakes = line.flatMap((node) => {
    const review = saved.faults[tree.keys[node]]
    return review ? [{node, review}] : []
  })
  const left = unreviewed(game).length
  const total = counted(mistakes.length, 'mistake')
  setText('progress', left > 0 ? `${counted(left, 'move')} to go` : total)
  refill('mistakes', mistakes, () => mistakes.map((m) => mistakeEntry(game, m.node, m.review)))
}

/** @param {Game} game */
export function drawReview(game) {
  byId('review', HTMLElement).hidden = !game.saved.reviewing
  if (!game.saved.reviewing) return
  const assessment = game.state.ending ? null : game.assessment
  const candidates = assessment?.candidates.slice(0, 3) ?? []
  setText('lead', typeof assessment?.lead === 'number' ? `Lead: ${leadOf(assessment.lead)}` : '')
  refill('candidates', candidates, () => candidates.map((one) => candidateEntry(game, one)))
  const dangers = Object.entries(assessment?.treasures ?? {}).map(
    ([at, {black, white}]) => `${at} falls to Black ${percent(black)}, to White ${percent(white)}`,
  )
  setLines('dangers', dangers)
  drawMistakes(game)
}
