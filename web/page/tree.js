// The shape of a record. Nodes are numbered in the order of the file, so a parent comes first.

/**
 * @param {number} seed
 * @param {string} text
 */
function hash(seed, text) {
  const prime = 2 ** 44 - 17
  return [...text].reduce((sum, letter) => (sum * 257 + letter.charCodeAt(0)) % prime, seed)
}

export class Tree {
  /** @type {number[][]} */
  children = []
  /** @type {number[]} The root of each game. */
  games = []
  /** @type {number[]} */
  depths = []
  /** @type {number[]} The moves played up to each node. */
  numbers = []
  /** @type {number[]} Names for the nodes that stay the same as variations are added. */
  keys = []

  /** @param {State['tree']} tree */
  constructor({parents, moves}) {
    this.parents = parents
    this.moves = moves
    for (const [node, parent] of parents.entries()) {
      const place = (this.children[parent] ?? this.games).push(node)
      this.children.push([])
      this.depths.push((this.depths[parent] ?? -1) + 1)
      this.numbers.push((this.numbers[parent] ?? 0) + (moves[node] ? 1 : 0))
      this.keys.push(hash(this.keys[parent] ?? 0, `${place > 1 ? place : ''};${moves[node]}`))
    }
  }

  /** @param {number} node */
  pathTo(node) {
    const path = []
    for (; node >= 0; node = this.parents[node]) path.push(node)
    return path.reverse()
  }

  /**
   * From the root, through the node, to where its first children end.
   * @param {number} node
   */
  lineThrough(node) {
    while (this.children[node].length > 0) node = this.children[node][0]
    return this.pathTo(node)
  }

  /** @param {number} node */
  mainLine(node) {
    return this.lineThrough(this.pathTo(node)[0])
  }

  /**
   * The next variation at the nearest fork before the node, if there is one.
   * @param {number} node
   */
  otherThan(node) {
    for (; this.parents[node] >= 0; node = this.parents[node]) {
      const siblings = this.children[this.parents[node]]
      if (siblings.length > 1) return siblings[(siblings.indexOf(node) + 1) % siblings.length]
    }
  }
}
