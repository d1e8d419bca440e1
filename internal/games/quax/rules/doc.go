// Package rules holds Quax's rule sets, positions, moves and notation.
//
// Where to look:
//
//   - Whether a game is won: connect.go. There are no draws, because a full board always has exactly one winner.
//   - Which moves are legal, and what they do: position.go.
//   - The keys of a rule file: form.go. A [Form] may be changed, and [Form.Check] turns it into a valid [RuleSet].
//   - Moves and positions as text: move_notation.go and position_notation.go.
package rules
