// @ts-check
// The shapes that the board works with. games/table/view.py writes a state.

/**
 * @typedef {object} Player
 * @property {string} name As it is shown.
 * @property {string} username
 * @property {boolean} bot
 * @property {boolean} guest
 * @property {boolean} [ready]
 * @property {boolean} [away]
 * @property {string | null} left
 * @property {number} [bank]
 * @property {number} cards
 * @property {boolean} opened
 * @property {number} points
 * @property {number} deals_won
 * @property {number | null} place
 * @property {string} [hand] In a replay that shows the hands.
 * @property {number | null} [pays] In a replay, once the deal is over.
 *
 * @typedef {{seat: number, text: string, splits?: boolean, closes?: boolean}} Step
 *
 * @typedef {object} ScoreLine
 * @property {number} deal
 * @property {number | null} closer
 * @property {(number | null)[]} pays
 * @property {(number | null)[] | null} totals
 * @property {(number | null)[]} re_entered_at
 *
 * @typedef {object} Scene A state from the server, or a moment between two of them.
 * @property {number} seq
 * @property {"waiting" | "playing" | "finished"} status
 * @property {boolean} [void]
 * @property {"deals" | "points"} mode
 * @property {number} target
 * @property {string[]} [rules]
 * @property {boolean} [pairs] Partners sit opposite, and both have their pair's score.
 * @property {string} bot_level
 * @property {boolean} [hints]
 * @property {boolean} [timed]
 * @property {number} [turn_seconds]
 * @property {boolean} [stand_ins]
 * @property {boolean} [paused]
 * @property {Player[]} players
 * @property {number | null} you
 * @property {number} [nearest] Whose side a replay is seen from.
 * @property {number} deal
 * @property {number | null} dealer
 * @property {boolean} [tie_break]
 * @property {boolean} [last_deal]
 * @property {number | null} turn
 * @property {number | null} re_entry
 * @property {boolean} [drawn]
 * @property {string | null} [drawn_card]
 * @property {string | null} [hand]
 * @property {string[]} table
 * @property {string} pile
 * @property {number} stock
 * @property {[number, string][]} moves
 * @property {{step: string, table: string[] | null}[]} [last_turn]
 * @property {{deal: number, closer: number | null, lines: ScoreLine[]} | null} [sheet]
 * @property {{turn?: number | null, bank?: number | null, reading?: number | null}} clock
 * @property {number} [receivedAt]
 * @property {Step} [step] What has just been done, in the middle of a turn.
 * @property {string} [caption] A replay's own account of the move.
 * @property {string} [remark] And what its review has found.
 *
 * @typedef {{step: string, advice: string}} Coaching
 *
 * @typedef {object} Preview
 * @property {string} hand
 * @property {string[]} table
 * @property {string} pile
 * @property {boolean} opened
 * @property {boolean} complete
 * @property {number} opening_points
 * @property {number} opening_needs
 * @property {string[]} melds
 * @property {string[]} discards
 * @property {Record<string, string[]>} places
 * @property {Record<string, {code: string}>} held
 * @property {string} [dead_end]
 * @property {Coaching} [coaching]
 *
 * @typedef {{card: string, selected: boolean, inDraft: boolean, fresh: boolean}} Held
 *
 * @typedef {object} Source Where a board's states come from, and whom it tells what.
 * @property {(frame: object) => Promise<any>} [request] Without it, nobody can play.
 * @property {string} [code] Under which the hand's order and the draft are remembered.
 * @property {boolean} [isLesson]
 * @property {(scene: Scene) => void} [shown]
 * @property {(message: string | null) => void} [refused] Null once the player tries again.
 * @property {(text: string) => void} [announce] For screen readers.
 * @property {() => void} [attended] The player is acting on the table, and must see it.
 */

export {};
