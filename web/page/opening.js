// The ways in which a game comes to hand: new, from a file, from the library, or from version 1.

import {colors} from './dom.js'
import {encoded, loadCommand, replay, stateAfter} from './engine.js'
import {allGames, gameOfThisTab, newId, recall, shelve} from './library.js'
import {Tree} from './tree.js'
import {summaryOf} from './words.js'

const enginesName = /^Fafnir \(level (\d+)\)$/

/**
 * The commands that write into the record who plays, which is how a saved game finds Fafnir again.
 * @param {State} state
 * @param {Pick<Saved, 'seats' | 'level'>} saved
 */
export function naming(state, {seats, level}) {
  return colors
    .filter((color) => seats[color] === 'engine' || enginesName.test(state[color].name))
    .map((color) => {
      const name = seats[color] === 'engine' ? `Fafnir (level ${level})` : 'Human'
      return `fafnir-player ${color} ${encoded(name)}`
    })
}

/**
 * @param {State} state
 * @param {Pick<Saved, 'seats' | 'level'> & Partial<Saved>} settings
 * @returns {Opened}
 */
function entered(state, settings) {
  const place = {id: newId(), revision: 0, isUnstored: true, time: 0, summary: summaryOf(state)}
  const record = {sgf: state.sgf, node: state.tree.node, isRecord: false, keepsResult: false}
  const view = {clock: null, rates: {}, faults: {}, paused: false, overlay: false, reviewing: false}
  return {state, saved: {version: 2, added: [], ...place, ...record, ...view, ...settings}}
}

/**
 * @param {string} sgf
 * @param {Pick<Saved, 'seats' | 'level'> & Partial<Saved>} settings
 */
export async function newGame(sgf, settings) {
  const load = loadCommand(sgf)
  return entered(await stateAfter([load, ...naming(await stateAfter([load]), settings)]), settings)
}

/**
 * @param {Saved} saved
 * @returns {Promise<Opened>}
 */
export async function takeUp(saved) {
  return {saved, state: await stateAfter(replay(saved))}
}

/**
 * A record that is in the library already is not entered again.
 * @param {string} sgf In the engine's own spelling.
 * @param {number} level
 */
export async function openRecord(sgf, level) {
  const known = allGames().find((saved) => saved.sgf === sgf && saved.isRecord)
  if (known) return takeUp(known)
  const state = await stateAfter([loadCommand(sgf)])
  const [black, white] = colors.map((color) => enginesName.exec(state[color].name))
  const {ending} = state
  return entered(state, {
    seats: {black: black ? 'engine' : 'human', white: white ? 'engine' : 'human'},
    level: Math.min(10, Number((black ?? white)?.[1]) || level),
    isRecord: true,
    keepsResult: ending !== null && (ending.by !== 'count' || ending.declared !== ''),
    paused: Boolean(black && white),
  })
}

/** @param {SavedInVersion1} old */
async function migrated({sgf, length, shown, rates, seats, level, paused, overlay}) {
  const whole = await stateAfter([loadCommand(sgf)])
  const tree = new Tree(whole.tree)
  const line = tree.mainLine(0)
  const known = line.map((node) => [tree.keys[node], rates[tree.numbers[node]] ?? undefined])
  const {node} = (await stateAfter([loadCommand(sgf), `gg-undo ${length - shown}`])).tree
  // Version 1 did not say where a game came from, but it seated two people at each opened file.
  const isRecord = !Object.values(seats).includes('engine')
  const settings = {seats, level, paused, overlay, node, isRecord}
  return entered(whole, {...settings, rates: Object.fromEntries(known)}).saved
}

/**
 * Version 1 kept a single game. It is removed only once it is in the library.
 * @param {() => Storage} store
 */
async function carryOver(store) {
  const key = 'fafnir-game'
  const old = recall(store, key, 1)
  if (!old) return undefined
  const saved = await migrated(old)
  const twin = allGames().find((other) => other.sgf === saved.sgf)
  if (twin || shelve(saved) === '') store().removeItem(key)
  return twin ? {...saved, id: twin.id, revision: twin.revision} : saved
}

/** @param {Start} start */
export function firstGame({sgf, level, is_record: isRecord}) {
  const seats = /** @type {const} */ ({black: 'human', white: 'engine'})
  return isRecord ? openRecord(sgf, level) : newGame(sgf, {seats, level})
}

/**
 * What the command line chose goes to new tabs only, so that a reload keeps its game.
 * @param {Start} start
 */
export async function gameForThisTab(start) {
  const shared = await carryOver(() => localStorage)
  const own = (await carryOver(() => sessionStorage)) ?? gameOfThisTab()
  if (own) return takeUp(own)
  const last = start.names_game ? undefined : (shared ?? allGames()[0])
  if (last && start.names_level) last.level = start.level
  return last ? takeUp(last) : firstGame(start)
}
