// A game in the fragment of a link, which no server sees: version 1 is its SGF, deflated.

const prefix = '#game1='
/** In characters, and in bytes once it is unpacked. A long game with its story has about 3,000. */
const longestLink = 20_000
const largestRecord = 200_000

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {CompressionStream | DecompressionStream} stream
 */
async function passedThrough(bytes, stream) {
  const reader = new Blob([bytes]).stream().pipeThrough(stream).getReader()
  const chunks = []
  for (let size = 0, next = await reader.read(); !next.done; next = await reader.read()) {
    if ((size += next.value.length) > largestRecord) throw new RangeError()
    chunks.push(next.value)
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer())
}

/** @param {string} sgf */
export async function linkTo(sgf) {
  const bytes = new TextEncoder().encode(sgf)
  const packed = await passedThrough(bytes, new CompressionStream('deflate')).catch(() => null)
  const letters = btoa(Array.from(packed ?? [], (byte) => String.fromCharCode(byte)).join(''))
  const fragment = prefix + letters.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')
  if (!packed || bytes.length > largestRecord || fragment.length > longestLink) {
    throw new Error('this record is too large for a link: save it as a file')
  }
  return location.origin + location.pathname + fragment
}

export function hasLinkedGame() {
  return /^#game\d+=/.test(location.hash)
}

/** The record in the page's address. It leaves the address, so that a reload keeps later moves. */
export async function takeLinkedGame() {
  const fragment = location.hash
  history.replaceState(null, '', location.pathname + location.search)
  if (!fragment.startsWith(prefix)) throw new Error('that link needs a newer Fafnir')
  try {
    if (fragment.length > longestLink) throw new RangeError()
    const letters = atob(fragment.slice(prefix.length).replaceAll('-', '+').replaceAll('_', '/'))
    const packed = Uint8Array.from(letters, (letter) => letter.charCodeAt(0))
    return await passedThrough(packed, new DecompressionStream('deflate'))
  } catch (error) {
    throw new Error(
      `that link is ${error instanceof RangeError ? 'too large' : 'damaged, or cut short'}`,
    )
  }
}
