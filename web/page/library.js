// The games that the browser keeps. Each tab also has a copy of the one that it shows.

const prefix = 'fafnir-game-'
const tabKey = 'fafnir-tab'

/**
 * What is missing, forbidden or not ours reads as nothing.
 * @param {() => Storage} store
 * @param {string} key
 * @param {number} version
 */
export function recall(store, key, version) {
  try {
    const value = JSON.parse(store().getItem(key) ?? 'null')
    return value?.version === version ? value : undefined
  } catch {
    return undefined
  }
}

export function newId() {
  // `randomUUID` is missing on a host without https.
  return crypto.getRandomValues(new Uint32Array(4)).join('-')
}

/** @returns {Saved | undefined} */
export function gameOfThisTab() {
  return recall(() => sessionStorage, tabKey, 2)
}

/** @returns {Saved[]} The latest first. */
export function allGames() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(prefix))
      .flatMap((key) => recall(() => localStorage, key, 2) ?? [])
      .sort((a, b) => b.time - a.time)
  } catch {
    return []
  }
}

/** @param {Saved} saved */
export function remove(saved) {
  localStorage.removeItem(prefix + saved.id)
}

/** @param {Saved} saved */
function isBlank(saved) {
  return !saved.isRecord && saved.summary.moves === 0 && saved.summary.result === ''
}

/**
 * If another tab has played on in this game, each keeps its own version.
 * @param {Saved} saved
 */
function store(saved) {
  const isOvertaken = recall(() => localStorage, prefix + saved.id, 2)?.revision > saved.revision
  if (isOvertaken && !saved.isUnstored) return
  if (isOvertaken) saved.id = newId()
  // Of the games that were set up and never begun, only the latest is worth a place.
  if (saved.revision === 0) allGames().filter(isBlank).forEach(remove)
  const revision = saved.revision + (saved.isUnstored ? 1 : 0)
  const stored = {...saved, revision, isUnstored: false, time: Date.now()}
  localStorage.setItem(prefix + saved.id, JSON.stringify(stored))
  Object.assign(saved, stored)
}

/**
 * @param {() => void} write
 * @returns {string} What went wrong, if anything.
 */
function troubleWith(write) {
  try {
    write()
    return ''
  } catch (error) {
    return error instanceof DOMException && error.name === 'QuotaExceededError'
      ? 'The browser’s store is full. Save this game as a file, or delete some from the library.'
      : 'The browser blocks storage, so no game is kept. Save this one as a file.'
  }
}

/** @param {Saved} saved */
export function shelve(saved) {
  return troubleWith(() => store(saved))
}

/**
 * For the game in hand.
 * @param {Saved} saved
 */
export function keep(saved) {
  const trouble = shelve(saved)
  const tabsTrouble = troubleWith(() => sessionStorage.setItem(tabKey, JSON.stringify(saved)))
  return trouble || tabsTrouble
}
