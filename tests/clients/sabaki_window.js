// What Sabaki's window does with an engine, on top of Sabaki's own protocol and board packages.

import Board from '@sabaki/go-board'
import gtp from '@sabaki/gtp'

export const size = 9
export const signOf = (color) => (color === 'B' ? 1 : -1)

export function startEngine(options) {
  const all = `--size ${size} --threads 1 --playouts 16 --log-level off ${options}`
  const controller = new gtp.Controller(process.env.FAFNIR, all.trim().split(' '))
  controller.start()
  return controller
}

export async function ask(controller, line) {
  const {content, error} = await controller.sendCommand(gtp.Command.fromString(line))
  if (error) throw new Error(`${line}: ${content}`)
  return content
}

export class SabakiWindow {
  stderr = []

  constructor(options) {
    this.engine = startEngine(options)
    this.engine.on('stderr', ({content}) => this.stderr.push(content))
    this.tracker = new gtp.ControllerStateTracker(this.engine)
    this.newGame()
  }

  newGame() {
    this.screen = Board.fromDimensions(size)
    this.moves = []
  }

  /** Sabaki applies plain Go rules, whatever the variant. */
  click(color, coordinate) {
    this.moves.push([color, coordinate])
    this.screen = this.screen.makeMove(signOf(color), this.screen.parseVertex(coordinate))
  }

  erase(coordinate) {
    this.screen = this.screen.clone().set(this.screen.parseVertex(coordinate), 0)
  }

  shows(coordinate) {
    return this.screen.get(this.screen.parseVertex(coordinate)) !== 0
  }

  /** Replays the moves. If they do not lead to the screen, every stone is sent once more. */
  async sync() {
    let replayed = Board.fromDimensions(size)
    let history = []
    for (const [color, coordinate] of this.moves) {
      const vertex = replayed.parseVertex(coordinate)
      if (replayed.has(vertex) && replayed.get(vertex) !== 0) continue
      history.push({name: 'play', args: [color, coordinate]})
      replayed = replayed.makeMove(signOf(color), vertex)
    }
    if (replayed.diff(this.screen).length > 0) {
      history = [...this.tracker.state.history]
      for (const vertex of Board.fromDimensions(size).diff(this.screen)) {
        const color = this.screen.get(vertex) > 0 ? 'B' : 'W'
        history.push({name: 'play', args: [color, this.screen.stringifyVertex(vertex)]})
      }
    }
    await this.tracker.sync({komi: 6.5, boardsize: [size, size], history})
  }

  async engineMove(color) {
    await this.sync()
    const {content} = await this.tracker.queueCommand({
      name: 'kata-genmove_analyze',
      args: [color, '50'],
    })
    const move = content.match(/^play (.*)$/m)[1]
    if (move !== 'resign') this.click(color, move)
    return move
  }
}
