// Package rules holds War's rule sets, positions, moves and notation.
//
// Where to look:
//
//   - Whether a game is won or drawn: wins_and_draws.go.
//   - Where a piece gets to: reach.go, with the heights in terrain.go, and water, mud and objectives in ground.go.
//   - The list of legal moves: moves.go. Why a move is refused: reasons.go.
//   - What a move does: apply.go and intercept.go.
//   - The keys of a rule file: form.go. A [Form] may be changed, and [Form.Check] turns it into a valid [RuleSet].
//   - Moves and positions as text: notation.go and parse_position.go.
package rules
