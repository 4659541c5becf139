// Short names for the schemas of /openapi.yaml, from which `npm run types` generates the declarations.

/** @import { components } from "../../../target/web-api.js" */

/**
 * @typedef {components["schemas"]} Schemas
 * @typedef {Schemas["Analysis"]} Analysis
 * @typedef {Schemas["Challenge"]} Challenge
 * @typedef {Schemas["ClockSettings"]} ClockSettings
 * @typedef {Schemas["ClockView"]} Clock
 * @typedef {Schemas["SocketCommand"]} Command
 * @typedef {Schemas["Game"]} Game
 * @typedef {Schemas["GameOption"]} GameOption
 * @typedef {Schemas["GameRow"]} GameRow
 * @typedef {Schemas["Geometry"]} Geometry
 * @typedef {Schemas["Line"]} Line
 * @typedef {Schemas["Names"]} Names
 * @typedef {Schemas["SessionRequest"]} NewSession
 * @typedef {Schemas["Notation"]} Notation
 * @typedef {Schemas["Offer"]} Offer
 * @typedef {Schemas["Piece"]} Piece
 * @typedef {Record<string, Piece>} Pieces
 * @typedef {Schemas["Player"]} Player
 * @typedef {Schemas["Problem"]} Problem
 * @typedef {Schemas["HintRequest"]} Question
 * @typedef {Schemas["RecordEntry"]} RecordEntry
 * @typedef {Schemas["RecordLine"]} RecordLine
 * @typedef {Schemas["Outcome"]} Result
 * @typedef {Schemas["Review"]} Review
 * @typedef {Schemas["Seat"]} Seat
 * @typedef {Schemas["Event"]} SessionEvent
 * @typedef {Schemas["Setup"]} Setup
 * @typedef {Schemas["Spot"]} Spot
 * @typedef {Schemas["Summary"]} Summary
 * @typedef {Schemas["Tournament"]} Tournament
 * @typedef {Pick<Schemas["Record"], "setup"> & Partial<Schemas["ReadRecord"]>} GameRecord
 * @typedef {Schemas["SeatView"] & Schemas["AiSettings"]} Occupant
 * @typedef {Omit<Schemas["State"], "details"> & {details: Details}} State
 * @typedef {Omit<Schemas["View"], "details"> & {details: Details}} View
 */

/**
 * The description leaves `details` open, since each game sends its own.
 * @typedef {{ply: number, move: string, attacker: Seat, defender: Seat, outcome: string}} Battle
 * @typedef {object} Details
 * @property {boolean} [check]
 * @property {string[] | null} [winning_line]
 * @property {string[] | null} [overline]
 * @property {Record<string, string>} [forbidden] The reason, by point.
 * @property {{step: string, stone: Seat, declared: number | null, offers: string[]} | null} [opening]
 * @property {number} [stones_left]
 * @property {Record<string, number>} [in_hand]
 * @property {Record<string, number>} [passes]
 * @property {Battle[]} [battles]
 * @property {{seat: Seat, reason: string}[]} [eliminated]
 */

export {};
