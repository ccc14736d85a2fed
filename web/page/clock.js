// A Fischer clock. It counts down the times that are saved with the game.

export class Clock {
  /** @type {{times: Times, color: Color, since: number} | null} */
  #running = null

  /**
   * Charges the time so far to whoever had the move, and runs for this side, if any.
   * @param {Times | null} times
   * @param {Color | null} color
   */
  run(times, color) {
    const now = performance.now()
    if (this.#running) {
      const {times, color, since} = this.#running
      times.left[color] = Math.max(0, times.left[color] - (now - since) / 1000)
    }
    this.#running = times && color && {times, color, since: now}
  }

  /** The side whose flag has fallen, if one has. The clock then stops. */
  tick() {
    if (!this.#running) return null
    const {times, color} = this.#running
    this.run(times, color)
    if (times.left[color] > 0) return null
    this.#running = null
    return color
  }
}

/** @param {number} seconds */
export function clockFace(seconds) {
  const whole = Math.ceil(seconds)
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`
}
