// Each tab keeps its own game, and a new tab takes up the one last played.

const key = 'fafnir-game'

/**
 * A browser may forbid storage. The page works without it.
 * @template T
 * @param {() => T} use
 */
function ifAllowed(use) {
  try {
    return use()
  } catch {
    return undefined
  }
}

/**
 * @param {() => Storage} store
 * @returns {Saved | undefined}
 */
function recall(store) {
  const saved = ifAllowed(() => JSON.parse(store().getItem(key) ?? 'null'))
  return saved?.version === 1 ? saved : undefined
}

/** @param {Saved} saved */
export function keep(saved) {
  ifAllowed(() => sessionStorage.setItem(key, JSON.stringify(saved)))
  ifAllowed(() => localStorage.setItem(key, JSON.stringify(saved)))
}

/**
 * @param {Start} start
 * @returns {Saved}
 */
export function firstGame(start) {
  return {
    version: 1,
    sgf: start.sgf,
    length: 0,
    shown: 0,
    seats: {black: 'human', white: 'engine'},
    level: start.level,
    rates: [],
    paused: false,
    overlay: false,
  }
}

/**
 * What the command line chose goes to new tabs only, so that a reload never loses a game.
 * @param {Start} start
 * @returns {Saved}
 */
export function restore(start) {
  const own = recall(() => sessionStorage)
  const last = start.names_game ? undefined : recall(() => localStorage)
  if (last && start.names_level) last.level = start.level
  return own ?? last ?? firstGame(start)
}
