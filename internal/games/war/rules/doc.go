// Package rules holds War's rule sets, positions, moves and notation.
//
// Where to look:
//
//   - Whether a game is won or drawn: wins_and_draws.go.
//   - Which moves are legal: moves.go, with the heights in terrain.go. Why a move is refused: reasons.go.
//   - What a move does, interception included: apply.go.
//   - The keys of a rule file: form.go. A [Form] may be changed, and [Form.Check] turns it into a valid [RuleSet].
//   - Moves and positions as text: notation.go and parse_position.go.
package rules
