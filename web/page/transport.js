// The way to the engine of `fafnir play`. A static site has web/static/transport.js in its place.

/** @returns {Promise<Start>} */
export async function connect() {
  return (await fetch('start')).json()
}

/**
 * The engine's lines of JSON, or nothing if it is not there.
 * @param {string} commands
 * @param {AbortSignal} [signal]
 */
export async function exchange(commands, signal) {
  const response = await fetch('gtp', {method: 'POST', body: commands, signal})
  return response.ok ? response.text() : ''
}
