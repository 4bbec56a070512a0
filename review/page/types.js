// The shapes of what Rust sends, as `src/page/` defines them. Only the type checker reads this file.

/**
 * @typedef {"white" | "black"} Side
 * @typedef {string} Square Such as `e4`.
 * @typedef {string} Man A letter of FEN.
 * @typedef {number} Place An index into the nodes of a tree. The main line's half-move N is at place N.
 */

/**
 * @typedef {object} Move
 * @property {string} uci
 * @property {Square[]} squares Where the man starts and lands. Empty for a null move.
 * @property {string} number
 * @property {string} text
 * @property {string} spoken
 */

/**
 * A position, with the move that led to it.
 * @typedef {object} Frame
 * @property {string} fen
 * @property {Side} turn
 * @property {Square} [check]
 * @property {Move} [move]
 */

/**
 * An arrow, or without `to` a ring.
 * @typedef {{from: Square, to?: Square, ink: "good" | "bad" | "motif" | "second"}} Shape
 */

/**
 * @typedef {object} Branching
 * @property {Place} [parent]
 * @property {Place[]} children The next move, and then those to play instead.
 * @property {string[]} [preface]
 * @property {string[]} [marks]
 * @property {string[]} [comments]
 * @property {Shape[]} [drawing]
 *
 * @typedef {Frame & Branching} TreeNode
 */

/**
 * @typedef {{text: string, chances: number}} Score From White's side. The chances are from 0 to 100.
 * @typedef {{mark: string, sign: string}} Badge
 */

/**
 * @typedef {object} Verdict
 * @property {string} mark
 * @property {string} sign
 * @property {string} text
 * @property {Place[]} refutation
 * @property {Place[]} better
 * @property {Score} betterScore
 * @property {{text: string, place?: Place}[]} lessons
 * @property {Shape[]} choice The move and the better one, for the position before them.
 */

/**
 * @typedef {object} ReviewedGame
 * @property {string} name
 * @property {string} details
 * @property {string} [fault]
 * @property {string[]} notes
 * @property {Side} [pupil]
 * @property {{name: string, accuracy: string, counts: number[]}[]} sides
 * @property {TreeNode[]} nodes
 * @property {(Score | null)[]} scores
 * @property {Partial<Record<Place, Verdict>>} verdicts
 */

export {};
