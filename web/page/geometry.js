// Vertices, and where they are drawn. The lines are 100 units apart.

export const columns = 'ABCDEFGHJKLMNOPQRST'
export const spacing = 100

/**
 * @param {Vertex} vertex
 * @returns {Spot} Counted from A1.
 */
export function parse(vertex) {
  return {x: columns.indexOf(vertex[0]), y: Number(vertex.slice(1)) - 1}
}

/** @param {Spot} spot */
export function name({x, y}) {
  return `${columns[x]}${y + 1}`
}

/**
 * @param {Vertex} vertex
 * @returns {Spot} In the drawing, whose origin is A1.
 */
export function place(vertex) {
  const {x, y} = parse(vertex)
  return {x: x * spacing, y: -y * spacing}
}

/**
 * The transform that puts a drawing on a vertex, with its right side facing along `heading`.
 * @param {Vertex} vertex
 * @param {number} heading In degrees.
 */
export function at(vertex, heading = 0) {
  const {x, y} = place(vertex)
  return `translate(${x} ${y}) rotate(${heading})`
}

/**
 * @param {Vertex} from
 * @param {Vertex} to
 */
export function heading(from, to) {
  const [a, b] = [place(from), place(to)]
  return (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI
}

/**
 * The stones that can be reached from one of them along the lines.
 * @param {Vertex} first
 * @param {Vertex[]} stones
 */
export function joinedTo(first, stones) {
  const reached = new Set([first])
  for (const stone of reached) {
    const {x, y} = parse(stone)
    const isBeside = (/** @type {Spot} */ spot) => Math.abs(spot.x - x) + Math.abs(spot.y - y) === 1
    for (const other of stones) if (isBeside(parse(other))) reached.add(other)
  }
  return reached
}
