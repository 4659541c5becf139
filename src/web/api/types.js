// The parts of /openapi.yaml that this client uses.

/**
 * @typedef {{en: string, zh: string}} Names
 * @typedef {Record<string, string | number | boolean>} Options
 * @typedef {{id: string, names: Names, default: Options[string], min?: number, max?: number,
 *   choices?: Options[string][]}} GameOption
 * @typedef {{id: string, x: number, y: number, kind: string, home?: string, slot?: number}} Spot
 * @typedef {{from: string, to: string, kind: string, bend?: [number, number]}} Line
 */

/**
 * @typedef {object} Geometry
 * @property {number} width The largest `x`.
 * @property {number} height The largest `y`.
 * @property {"stone" | "disc" | "tile"} piece_shape
 * @property {Spot[]} points
 * @property {Line[]} lines
 * @property {{text: string, x: number, y: number}[]} labels
 * @property {Record<string, number>} quarter_turns Clockwise turns that bring a seat to the bottom.
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {Names} names
 * @property {{id: string, names: Names}[]} variants
 * @property {GameOption[]} options
 * @property {string[]} seats In turn order.
 * @property {{id: string, symbol: string, faces: string[]}[]} pieces
 * @property {number[]} levels
 * @property {string[]} notations
 * @property {{read: string[], write: string[]}} record_formats
 * @property {Geometry} geometry
 */

/**
 * @typedef {{seat: string, piece: string | null}} Piece `piece` is null while it is hidden.
 * @typedef {Record<string, Piece>} Pieces By point.
 * @typedef {{winners: string[], reason: string}} Result
 * @typedef {{variant?: string, options?: Options, position?: string, moves?: string[]}} Setup
 * @typedef {{ply: number, move: string, attacker: string, defender: string, outcome: string}} Battle
 * @typedef {{setup: Setup, result?: Result | null, tags?: Record<string, string>, tree?: object[],
 *   warnings?: {detail: string}[]}} GameRecord
 * @typedef {{status: number, code: string, detail: string}} Problem
 * @typedef {GameRecord | {layout: string} | {error: Problem}} RecordEntry
 */

/**
 * @typedef {object} Details Each game sends only its own.
 * @property {boolean} [check]
 * @property {string[] | null} [winning_line]
 * @property {string[] | null} [overline]
 * @property {Record<string, string>} [forbidden] The reason, by point.
 * @property {number} [stones_left]
 * @property {Record<string, number>} [in_hand]
 * @property {Battle[]} [battles]
 * @property {{seat: string, reason: string}[]} [eliminated]
 */

/**
 * @typedef {object} State
 * @property {number} ply
 * @property {string} start_position
 * @property {string} position
 * @property {string[]} moves
 * @property {string[]} [notated_moves]
 * @property {string[]} last_move_points
 * @property {Pieces} board
 * @property {string[]} to_move
 * @property {string[]} legal_moves
 * @property {Details} details
 * @property {Result | null} result
 */

/**
 * @typedef {{type: "human" | "open" | "ai", name?: string | null, level?: number, resign?: boolean}} Occupant
 * @typedef {{initial_ms?: number, increment_ms?: number, move_ms?: number, first_move_ms?: number}} TimeControl
 * @typedef {TimeControl & {remaining_ms: Record<string, number>, running: string[], at: string,
 *   deadline?: string}} Clock
 * @typedef {{type: "draw" | "undo" | "rematch", by: string, accepted: string[]}} Offer
 */

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} game
 * @property {string} variant
 * @property {Options} options
 * @property {"waiting" | "setup" | "playing" | "finished"} status
 * @property {Record<string, Occupant>} seats
 */

/**
 * @typedef {object} SessionFields
 * @property {boolean} hints
 * @property {number} seq
 * @property {number} revision
 * @property {string | null} you
 * @property {string[]} layouts_due
 * @property {Clock | null} clock
 * @property {Offer[]} offers
 * @property {string | null} next_session
 * @property {string[]} connected
 * @property {string | null} claimable_at
 */

/**
 * @typedef {State & Summary & SessionFields} View
 * @typedef {Setup & {game: string, seats: Record<string, Occupant>, clock?: TimeControl | null,
 *   public?: boolean}} NewSession
 * @typedef {Partial<Omit<View, "board">> & {type: string, seq: number, at: string, seat?: string, move?: string,
 *   offer?: string, reason?: string, board?: Record<string, Piece | null>}} SessionEvent
 * @typedef {{type: string, move?: string, layout?: string, revision?: number, seq?: number}} Command
 */

/**
 * @typedef {{value: number, points: number, mate: number | null}} Score For the side to move.
 * @typedef {{ai?: {algorithm?: string}, candidates?: number}} Question
 * @typedef {{best_move: string, score: Score, candidates: {move: string, score: Score}[],
 *   beliefs?: Record<string, Record<string, number>>}} Analysis
 */

export {};
