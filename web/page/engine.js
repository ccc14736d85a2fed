// GTP to the engine. Each request meets a fresh one.

import {exchange} from './transport.js'

const largestRequest = 2 ** 20
const tooLarge = 'That game record is too large: a request may have 1 MB.'

/**
 * The replies, one for each command. The first refusal is thrown, in the engine's words.
 * @param {string[]} commands
 * @param {AbortSignal} [signal] Also stops the engine's search.
 */
export async function ask(commands, signal) {
  const body = commands.join('\n')
  if (body.length > largestRequest) throw new Error(tooLarge)
  let text = ''
  try {
    text = await exchange(body, signal)
  } catch {
    signal?.throwIfAborted()
  }
  /** @type {{ok: boolean, text: string}[]} */
  const replies = text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))
  const refusal = replies.find((reply) => !reply.ok)
  if (refusal) throw new Error(refusal.text.replace(/^syntax error: /, ''))
  if (replies.length < commands.length) {
    throw new Error('Fafnir is not answering. Start it again and reload: the game is kept.')
  }
  return replies.map((reply) => reply.text)
}

/**
 * The JSON that the last command replies with.
 * @param {string[]} commands
 * @param {AbortSignal} [signal]
 */
export async function askJson(commands, signal) {
  return JSON.parse((await ask(commands, signal))[commands.length - 1])
}

/**
 * @param {string[]} commands
 * @param {AbortSignal} [signal]
 * @returns {Promise<State>}
 */
export function stateAfter(commands, signal) {
  return askJson([...commands, 'fafnir-state'], signal)
}

/**
 * As one word of a command, whatever it holds.
 * @param {string | Uint8Array} content
 */
export function encoded(content) {
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content
  if (bytes.length > largestRequest) throw new Error(tooLarge)
  return Array.from(bytes, (byte) => {
    const letter = String.fromCharCode(byte)
    const isPlain = byte > 32 && byte < 127 && letter !== '%' && letter !== '#'
    return isPlain ? letter : `%${byte.toString(16).padStart(2, '0')}`
  }).join('')
}

/** @param {string | Uint8Array} sgf */
export function loadCommand(sgf) {
  return `fafnir-readsgf ${encoded(sgf)}`
}

/**
 * The commands that bring a fresh engine to a node of a record.
 * @param {{sgf: string, node: number}} saved
 */
export function replay({sgf, node}) {
  return [loadCommand(sgf), `fafnir-goto ${node}`]
}
