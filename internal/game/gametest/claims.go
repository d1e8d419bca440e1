package gametest

import (
	"math/rand/v2"
	"regexp"
	"testing"

	"quarrel/internal/game"
)

// Claim is a reason that a coach gave, with the states of the line that shows it. The first is that before the move.
type Claim struct {
	Words        []string // the groups of the pattern that the reason matches
	States       []game.State
	Played, Best string
}

// CheckClaims has a coach explain many moves, and replays each reason with the check whose pattern matches it whole.
// It returns how often each pattern was used.
func CheckClaims(t *testing.T, start game.State, seed uint64, plies int, checks map[string]func(Claim) bool) map[string]int {
	t.Helper()
	rules := start.Rules()
	kinds := rules.Game().Bots()
	engine, random, used := NewBot(kinds[len(kinds)-1], seed), rand.New(rand.NewPCG(seed, 0)), map[string]int{}
	defer game.Release(engine)
	patterns := map[string]*regexp.Regexp{}
	for pattern := range checks {
		patterns[pattern] = regexp.MustCompile("^" + pattern + "$")
	}
	think := func(s game.State) game.Line {
		if found, err := engine.Search(t.Context(), s, game.Limits{Nodes: 600}, game.NoProgress); err == nil {
			return found.Lines[0]
		}
		return game.Line{}
	}
	for s := start; plies > 0 && !s.Outcome().Over(); plies-- {
		best, moves := think(s), s.Moves()
		move := moves[random.IntN(len(moves))]
		if reply := think(Play(t, s, move)); move != best.Moves[0] {
			played := game.Line{Moves: append([]string{move}, reply.Moves...), Mate: -reply.Mate}
			reason := rules.Game().Coach().Explain(s, played, best)
			claim := Claim{States: []game.State{s}, Played: move, Best: best.Moves[0]}
			for _, shown := range reason.Moves {
				claim.States = append(claim.States, Play(t, claim.Last(), shown))
			}
			holds := false
			for pattern, check := range checks {
				if claim.Words = patterns[pattern].FindStringSubmatch(reason.Text); claim.Words != nil && check(claim) {
					holds = true
					used[pattern]++
				}
			}
			if !holds {
				t.Errorf("%s is not borne out in %s: it %s: %s", move, s.Position(), reason.Text, reason.Moves)
			}
		}
		if random.IntN(3) > 0 {
			move = best.Moves[0]
		}
		s = Play(t, s, move)
	}
	return used
}

// Last is the state at the end of the line.
func (c Claim) Last() game.State { return c.States[len(c.States)-1] }

// Move is a move of the line, counted from 1, or "".
func (c Claim) Move(ply int) string {
	if ply >= len(c.States) {
		return ""
	}
	return c.States[ply].Last().Move
}

// Mover is the color whose move is criticized.
func (c Claim) Mover() game.Color { return c.States[0].Turn() }

// WonBy reports whether a color has won at the end of the line.
func (c Claim) WonBy(color game.Color) bool {
	winner, won := c.Last().Outcome().Winner()
	return won && winner == color
}
