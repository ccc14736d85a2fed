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
