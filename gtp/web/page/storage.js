// Each tab keeps its own game, and a new tab takes up the one last played.

const key = 'fafnir-game'
const stores = [() => sessionStorage, () => localStorage]

/** @returns {Saved | undefined} */
function recall() {
  for (const store of stores) {
    try {
      const saved = JSON.parse(store().getItem(key) ?? 'null')
      if (saved?.version === 1) return saved
    } catch {
      // A browser may forbid storage. The page works without it.
    }
  }
}

/** @param {Saved} saved */
export function keep(saved) {
  for (const store of stores) {
    try {
      store().setItem(key, JSON.stringify(saved))
    } catch {
      // As in `recall`.
    }
  }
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
    tickets: {game: start.game_ticket, level: start.level_ticket},
  }
}

/**
 * The saved game, unless the command line has just asked for another.
 * @param {Start} start
 * @returns {Saved}
 */
export function restore(start) {
  const saved = recall()
  if (!saved || (start.game_ticket && start.game_ticket !== saved.tickets.game)) {
    return firstGame(start)
  }
  if (start.level_ticket && start.level_ticket !== saved.tickets.level) {
    saved.level = start.level
    saved.tickets.level = start.level_ticket
  }
  return saved
}
