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
func CheckClaims(
	t *testing.T, start game.State, seed uint64, plies int, checks map[string]func(Claim) bool,
) map[string]int {
	t.Helper()
	engine := NewBot(Kind(t, start.Rules().Game(), "engine"), seed)
	defer game.Release(engine)
	random := rand.New(rand.NewPCG(seed, 0))
	patterns := map[string]*regexp.Regexp{}
	for pattern := range checks {
		patterns[pattern] = regexp.MustCompile("^" + pattern + "$")
	}
	used := map[string]int{}
	for s := start; plies > 0 && !s.Outcome().Over(); plies-- {
		best := bestLine(t, engine, s)
		moves := s.Moves()
		move := moves[random.IntN(len(moves))]
		reply := bestLine(t, engine, Play(t, s, move))
		if move != best.Moves[0] {
			played := game.Line{Moves: append([]string{move}, reply.Moves...), Mate: -reply.Mate}
			reason, claim := explain(t, s, played, best)
			holds := false
			for pattern, check := range checks {
				claim.Words = patterns[pattern].FindStringSubmatch(reason.Text)
				if claim.Words != nil && check(claim) {
					holds = true
					used[pattern]++
				}
			}
			if !holds {
				t.Errorf("the reason against %s is false in %s: it %s: %s",
					move, s.Position(), reason.Text, reason.Moves)
			}
		}
		// Two moves in three are the engine's, so that the game stays like a real one.
		if random.IntN(3) > 0 {
			move = best.Moves[0]
		}
		s = Play(t, s, move)
	}
	return used
}

// bestLine is empty in a finished game.
func bestLine(t *testing.T, engine game.Bot, s game.State) game.Line {
	t.Helper()
	if s.Outcome().Over() {
		return game.Line{}
	}
	limits := game.Limits{Nodes: s.Rules().Game().Coach().Effort(s) / 75}
	found, err := engine.Search(t.Context(), s, limits, game.NoProgress)
	if err != nil {
		t.Fatal(err)
	}
	return found.Lines[0]
}

// explain asks the coach for a reason, and plays the moves that show it.
func explain(t *testing.T, s game.State, played, best game.Line) (game.Reason, Claim) {
	t.Helper()
	reason := s.Rules().Game().Coach().Explain(s, played, best)
	claim := Claim{States: []game.State{s}, Played: played.Moves[0], Best: best.Moves[0]}
	for _, move := range reason.Moves {
		claim.States = append(claim.States, Play(t, claim.Last(), move))
	}
	return reason, claim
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
