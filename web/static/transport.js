// The way to the engine as WebAssembly, in place of web/page/transport.js.

/** A module whose one instruction is of relaxed SIMD: i8x16.relaxed_swizzle. */
const relaxedProbe = '0061736d0100000001070160027b7b017b030201000a0b01090020002001fd80020b'

/** @type {Promise<{name: string, module: WebAssembly.Module}>} */
let program
/** @type {Worker | undefined} */
let worker
/** @type {Promise<unknown>} */
let queue = Promise.resolve()

async function compile() {
  const probe = Uint8Array.from(relaxedProbe.match(/../g) ?? [], (pair) => parseInt(pair, 16))
  const name = WebAssembly.validate(probe) ? 'fafnir_relaxed' : 'fafnir'
  // Not streamed, as that would need the host to know the file's type.
  const response = await fetch(`${name}.wasm`)
  return {name, module: await WebAssembly.compile(await response.arrayBuffer())}
}

/**
 * A worker that is searching hears nothing, so it is ended, and the next call starts another.
 * @param {string} job
 * @param {string} text
 * @param {AbortSignal} [signal]
 * @returns {Promise<string>}
 */
async function run(job, text, signal) {
  const compiled = await program
  signal?.throwIfAborted()
  const running = (worker ??= new Worker('worker.js', {type: 'module'}))
  return new Promise((resolve, reject) => {
    const end = () => {
      signal?.removeEventListener('abort', end)
      running.terminate()
      worker = undefined
      reject(new Error('the engine has stopped'))
    }
    signal?.addEventListener('abort', end)
    running.onerror = end
    running.onmessage = ({data}) => {
      signal?.removeEventListener('abort', end)
      resolve(data)
    }
    running.postMessage({...compiled, job, text})
  })
}

/** @returns {Promise<Start>} */
export async function connect() {
  program = compile()
  const start = JSON.parse(await run('fafnir_start', ''))
  // Browsers allow it only on https and localhost. Elsewhere the page needs the network.
  navigator.serviceWorker?.register('offline.js').catch(() => {})
  return start
}

/**
 * @param {string} commands
 * @param {AbortSignal} [signal]
 */
export function exchange(commands, signal) {
  const reply = queue.then(() => run('fafnir_exchange', commands, signal))
  queue = reply.catch(() => {})
  return reply
}
