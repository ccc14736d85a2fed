// The engine's replies, and what the page keeps.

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
  /** The rules count one or the other. */
  stones: number | null
  prisoners: number | null
}

interface Count {
  by: 'count'
  score: string
  declared: string
  dead: Vertex[]
  unsettled: Vertex[]
  black: Tally
  white: Tally
}

type Ending =
  | {by: 'declaration'; score: string}
  | {by: 'treasure'; score: string; treasure: Vertex}
  | Count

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
  events: string[]
  marks: {shape: string; vertices: Vertex[]; text?: string}[]
  tree: {node: number; parents: number[]; moves: string[]}
  setup: {
    usual_komi: number
    usual_rules: string
    handicaps: number[]
    has_own_treasures: boolean
    has_own_nests: boolean
    eggs: Record<Color, number>
  }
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
  candidates: {move: Vertex; win_rate: number; lead: number; line: Vertex[]}[]
}

interface MoveReview {
  number: number
  color: Color
  move: Vertex
  win_rate: number
  win_loss: number
  point_loss: number | null
  best_line: Vertex[]
  fault: string | null
}

interface Inspection {
  names_variant: boolean
  suggestion: {variant: string; commands: string[]} | null
}

/** In seconds. */
interface Times {
  main: number
  increment: number
  left: Record<Color, number>
}

/** A game in the library, and all that a reload must keep. */
interface Saved {
  version: 2
  id: string
  /** How often the record has been stored, so that a tab can tell that another has played on. */
  revision: number
  isUnstored: boolean
  /** When it was last in hand, in milliseconds since 1970. */
  time: number
  sgf: string
  /** The node on the board, counted in the order of the file. */
  node: number
  /** Whether it came from a file, and whether that gave a result, which must then stand. */
  isRecord: boolean
  keepsResult: boolean
  /** The `Tree.keys` of the moves that were played here into an opened record. */
  added: number[]
  seats: Record<Color, Seat>
  level: number
  clock: Times | null
  /** By `Tree.keys`: Black's win rate, and for each reviewed move its fault or null. */
  rates: Record<string, number | undefined>
  faults: Record<string, MoveReview | null | undefined>
  paused: boolean
  overlay: boolean
  reviewing: boolean
  summary: {title: string; players: string; moves: number; result: string}
}

interface SavedInVersion1 extends Pick<Saved, 'sgf' | 'seats' | 'level' | 'paused' | 'overlay'> {
  version: 1
  length: number
  shown: number
  rates: (number | null)[]
}

/** A game as it is taken up. */
interface Opened {
  saved: Saved
  state: State
}

/** What a board shows besides the position. */
interface Extras {
  /** Whether a person may now play a stone. */
  isOpen?: boolean
  hint?: Vertex | null
  ownership?: Record<Vertex, number>
  overlays?: SVGElement[]
}

interface Start {
  sgf: string
  level: number
  is_record: boolean
  /** Whether the command line chose them. */
  names_game: boolean
  names_level: boolean
}
