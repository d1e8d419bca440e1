package ugiserver

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
)

func describe(s game.State, err error) string {
	if err != nil {
		return err.Error()
	}
	start, moves := game.History(s)
	return fmt.Sprint(start.Position(), moves, s.Position(), s.Outcome())
}

// The moves go forward, back and sideways, as those of a search do. Some are illegal, or the start of another move.
func TestAPositionDoesNotDependOnThoseBeforeIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, g := range []game.Game{quax.Game{}, war.Game{}} {
		rules := gametest.Standard(t, g)
		var reader positionReader
		var moves []string
		for range 600 {
			moves = moves[:max(len(moves)-random.IntN(3)*random.IntN(2), 0)]
			state, _ := game.PlayAll(rules.Start(), moves)
			sent := append([]string{}, moves...)
			if legal := state.Moves(); len(legal) > 0 {
				moves = append(moves, legal[random.IntN(len(legal))])
				sent = append(sent, moves[len(moves)-1])
			}
			switch random.IntN(6) {
			case 0:
				sent[random.IntN(len(sent))] += "0"
			case 1:
				sent = append(sent, "a1", "a1")
			}
			head := []string{" startpos moves ", " fen " + rules.Start().Position() + " moves "}[random.IntN(20)/19]
			space := []string{" ", "\t ", "\u00a0"}[random.IntN(20)/9*random.IntN(2)]
			got := describe(reader.read(head+strings.Join(sent, space), rules))
			if want := describe(game.PlayAll(rules.Start(), sent)); got != want {
				t.Fatalf("%q gives %s, want %s", sent, got, want)
			}
		}
	}
}

type countingState struct {
	game.State
	plays *int
}

func (s countingState) Play(move string) (game.State, error) {
	*s.plays++
	next, err := s.State.Play(move)
	return countingState{next, s.plays}, err
}

type countingRules struct {
	game.Rules
	plays *int
}

func (r countingRules) Start() game.State { return countingState{r.Rules.Start(), r.plays} }

func TestOnlyTheMovesThatChangedArePlayed(t *testing.T) {
	rules := countingRules{gametest.Standard(t, quax.Game{}), new(int)}
	var reader positionReader
	for _, step := range []struct {
		moves string
		plays int
	}{{"f6 g7 a1", 3}, {"f6 g7 a10", 1}, {"f6 g7 a10 b2", 1}, {"f6 g7", 0}, {"f6 h7 a1", 2}} {
		*rules.plays = 0
		if _, err := reader.read(" startpos moves "+step.moves, rules); err != nil || *rules.plays != step.plays {
			t.Errorf("%s played %d moves, want %d: %v", step.moves, *rules.plays, step.plays, err)
		}
	}
}
