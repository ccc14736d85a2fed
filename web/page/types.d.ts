// The replies of fafnir-state and fafnir-assess, and what the page keeps.

type Color = 'black' | 'white'
type Seat = 'human' | 'engine'
type Vertex = string
type Size = {width: number; height: number}
type Spot = {x: number; y: number}

interface Side {
  name: string
  stones: Vertex[]
  prisoners: number
  eggs: number
  nests: Vertex[]
  threatens: Vertex[]
}

interface Dragon {
  name: string
  color: Color
  stones: Vertex[]
  head: Vertex
  links: [Vertex, Vertex][]
}

interface Tally {
  points: number
  bonus: number
  territory: Vertex[]
}

type Ending =
  | {by: 'declaration'; score: string}
  | {by: 'treasure'; score: string; treasure: Vertex}
  | {by: 'count'; score: string; dead: Vertex[]; black: Tally; white: Tally; declared: string}

interface State extends Size {
  variant: string
  title: string
  rules: string
  komi: number
  handicap: number
  handicap_points: number
  warnings: string[]
  treasures: Vertex[]
  black: Side
  white: Side
  to_move: Color
  legal: Vertex[]
  moves: {color: Color; vertex: Vertex}[]
  dragons: Dragon[] | null
  story: string[]
  comment: string
  ending: Ending | null
  sgf: string
}

interface Assessment {
  move: Vertex | null
  win_rate: number
  lead: number | null
  score: number | null
  wins_by: Record<Color, {treasure: number; count: number}>
  treasures: Record<Vertex, Record<Color, number>>
  ownership: Record<Vertex, number>
}

/** All that a reload must keep. */
interface Saved {
  version: 1
  /** The whole game, however far back the board is shown. */
  sgf: string
  length: number
  shown: number
  seats: Record<Color, Seat>
  level: number
  /** Black's win rate after so many moves, where it is known. */
  rates: (number | null)[]
  paused: boolean
  overlay: boolean
}

interface Start {
  sgf: string
  level: number
  /** Whether the command line chose them. */
  names_game: boolean
  names_level: boolean
}
