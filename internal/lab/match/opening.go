package match

import (
	"math/rand/v2"

	"quarrel/internal/game"
)

// Opening is how a pair of games begins.
type Opening struct {
	Start string // a position, or "" for the rules' own
	Moves []string
}

// Pair has two bots play the opening once from each seat. The jobs lack their indexes.
func (o Opening) Pair(bots [2]int, random *rand.Rand) (first, second Job) {
	first = Job{Bots: bots, Start: o.Start, Opening: o.Moves, Seed: random.Uint64()}
	second = Job{Bots: [2]int{bots[1], bots[0]}, Start: o.Start, Opening: o.Moves, Seed: random.Uint64()}
	return first, second
}

// RandomOpenings makes openings that differ from each other, as far as the board allows.
type RandomOpenings struct {
	rules  game.Rules
	plies  int
	random *rand.Rand
	used   map[uint64]bool
}

// NewRandomOpenings lets the game choose the length if plies is below 0.
func NewRandomOpenings(rules game.Rules, plies int, random *rand.Rand) *RandomOpenings {
	return &RandomOpenings{rules: rules, plies: plies, random: random, used: map[uint64]bool{}}
}

// openingTries bounds the search for an opening that is new, since small boards run out of them.
const openingTries = 20

// Next makes an opening.
func (r *RandomOpenings) Next() Opening {
	for try := 1; ; try++ {
		state := r.rules.Opening(r.random, r.plies)
		if key := Fingerprint(state.Position()); !r.used[key] || try == openingTries {
			r.used[key] = true
			_, moves := game.History(state)
			return Opening{Moves: moves}
		}
	}
}
