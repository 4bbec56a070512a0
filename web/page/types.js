// The shapes of what the server sends, beside those of the review's page. Only the type checker reads this file.

/** @import { Frame, Move, Place, Score, Shape, Side, Square, TreeNode } from "../../review/page/types.js" */

/**
 * Fills `stage` with one screen, for as long as `signal` lasts. `path` is the rest of the address.
 * @typedef {(stage: HTMLElement, path: string[], signal: AbortSignal) => void} Screen
 */

/**
 * @typedef {Frame & {move: Move, targets: Square[], promotion?: string}} Choice A legal move, and what comes of it.
 * @typedef {Frame & {choices: Choice[]}} Offer A position to move in.
 * @typedef {{text: string, drawing: Shape[]}} Remark
 */

/**
 * @typedef {object} SideAtTable
 * @property {string} name
 * @property {string | null} level
 * @property {number} material
 * @property {number | null} milliseconds
 * @property {boolean} isRunning
 */

/**
 * @typedef {object} Table
 * @property {Side} player
 * @property {"moving" | "waiting" | "warned" | "over"} phase
 * @property {string} status
 * @property {TreeNode[]} nodes
 * @property {Offer | null} offer
 * @property {SideAtTable} white
 * @property {SideAtTable} black
 * @property {Remark | null} remark
 * @property {string | null} unsaved
 */

/**
 * @typedef {object} SoundGame
 * @property {string} name
 * @property {string} title
 * @property {string} details
 * @property {string} status
 * @property {boolean} isOver
 * @property {Side} player
 * @property {Frame} frame
 *
 * @typedef {SoundGame | {name: string, fault: string}} SavedGame
 */

/**
 * @typedef {object} ReviewProgress
 * @property {number} ready The first so many games can be shown.
 * @property {number} share
 * @property {string} text
 * @property {string[]} players
 * @property {string | null} pupil
 * @property {boolean} isDone
 */

/**
 * @typedef {{name: string | null, tags: string, result: string, nodes: TreeNode[], caveats: string[]}} StudyText
 * @typedef {{score: Score, frames: Frame[]}} EngineLine
 * @typedef {{id: number, offer: Offer, ending: {text: string, score: Score} | null}} Rules
 * @typedef {{id: number, depth: string, lines: EngineLine[]}} Findings
 */

/**
 * @typedef {{id: string, offer: Offer, heading: string, source: string, hasComeBack: boolean}} Task
 * @typedef {{tally: Record<"ready" | "later" | "learnt", number>, task: Task | null}} Sitting
 * @typedef {{kind: "right" | "shown", nodes: TreeNode[], line: Place[], explanation: string[], isAlone: boolean}} Solution
 * @typedef {{kind: "begun"} | {kind: "hint", remark: Remark} | {kind: "wrong", remark: Remark} | Solution} Reply
 */

export {};
