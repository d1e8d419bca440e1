package war_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/games/war/wartest"
)

// randomMoves plays a game in which the sides often take their last moves back, so that some end by repetition.
func randomMoves(start game.State, random *rand.Rand) (moves []string) {
	takesBack := random.IntN(2) == 0
	for s := start; !s.Outcome().Over() && len(moves) < 600; {
		legal := s.Moves()
		next, _ := s.Play(legal[random.IntN(len(legal))])
		if takesBack && len(moves) >= 2 {
			own := moves[len(moves)-2]
			second := 1 + strings.IndexFunc(own[1:], func(r rune) bool { return r >= 'a' })
			if back, err := s.Play(own[second:] + own[:second]); err == nil {
				next = back
			}
		}
		s = next
		moves = append(moves, s.Last().Move)
	}
	return moves
}

func TestSkippingAgreesWithPlaying(t *testing.T) {
	describe := func(end game.State, err error) string {
		if err != nil {
			return err.Error()
		}
		return fmt.Sprint(game.States(end)[0].Position(), " to ", end.Position(), ": ", end.Outcome())
	}
	endings := map[game.Outcome]bool{}
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		start := wartest.RandomRules(t, seed).Start()
		moves := randomMoves(start, random)
		end, _ := game.PlayAll(start, moves)
		endings[end.Outcome()] = true
		cut := random.IntN(len(moves))
		// The whole game, a part of it, one with a move left out, and one that goes on after its end.
		for _, tried := range [][]string{
			moves, moves[:cut], slices.Concat(moves[:cut], moves[cut+1:]), slices.Concat(moves, moves[:1]),
		} {
			if got, want := describe(game.SkipAll(start, tried)), describe(game.PlayAll(start, tried)); got != want {
				t.Fatalf("seed %d: got %s\nwant %s", seed, got, want)
			}
		}
	}
	if all := fmt.Sprint(endings); len(endings) < 4 || !strings.Contains(all, "same position") {
		t.Error("the games have too few kinds of ending:", all)
	}
}
