package match_test

import (
	"context"
	"strconv"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax/quaxtest"
	"quarrel/internal/games/war"
	"quarrel/internal/lab/match"
)

// opinionated plays a list of moves with a list of scores. "M3" is a proven win, and "?" no score.
type opinionated struct{ moves, scores []string }

func (b opinionated) New(game.Rules, uint64) game.Bot { return b }
func (opinionated) String() string                    { return "opinionated" }

func (b opinionated) Search(
	_ context.Context, s game.State, _ game.Limits, _ func(game.SearchResult),
) (game.SearchResult, error) {
	ply := len(game.States(s)) - 1
	score := b.scores[ply]
	found := game.Choice(b.moves[ply], 0.5)
	found.Unscored = score == "?"
	if plies, proven := strings.CutPrefix(score, "M"); proven {
		found.Lines[0].Mate, _ = strconv.Atoi(plies)
	} else {
		found.Lines[0].Score, _ = strconv.Atoi(score)
	}
	return found, nil
}

func playWithScores(t *testing.T, rules game.Rules, terms match.Terms, moves, scores string) match.Played {
	t.Helper()
	b := opinionated{strings.Fields(moves), strings.Fields(scores)}
	terms.MaxPlies = len(b.scores)
	setup := &match.Setup{Rules: rules, Bots: match.Makers(b), Terms: terms, KeepSearches: true}
	played, err := match.Local(1).Play(t.Context(), setup, match.Job{})
	if err != nil || played.Forfeit {
		t.Fatal(played.Outcome, err)
	}
	if _, err := played.Verify(rules, terms); err != nil {
		t.Errorf("%s: a coordinator would refuse it: %v", scores, err)
	}
	if _, err := played.Verify(rules, match.Terms{MaxPlies: terms.MaxPlies}); played.Adjudicated && err == nil {
		t.Errorf("%s: a coordinator would take it in a match without adjudication", scores)
	}
	return played
}

func TestResigningByScore(t *testing.T) {
	const moves, afterSwap = "a1 a2 b1 b2 c1 c2 d1 d2", "a1 swap a2 b1 b2 c1 c2 d1"
	alone := match.ResignRule{Moves: 2, Score: 500}
	agreed := match.ResignRule{Moves: 2, Score: 500, TwoSided: true}
	for _, c := range []struct {
		rule          match.ResignRule
		moves, scores string
		plies         int
		want          game.Result
	}{
		{alone, moves, "-500 0 -500 0 0 0", 3, game.WhiteWon},
		{alone, moves, "0 M-4 0 -900 0 0", 4, game.BlackWon},
		{alone, moves, "-500 0 -499 0 -500 0", 6, game.Drawn},
		{alone, moves, "-500 0 ? 0 -500 0", 6, game.Drawn},
		{alone, moves, "900 0 M3 0 900 0", 6, game.Drawn},
		{alone, afterSwap, "-500 0 -500 0 0 0", 3, game.BlackWon},
		{agreed, moves, "-500 0 -500 500 -500 500 -500 0", 7, game.WhiteWon},
		{agreed, moves, "500 -500 M5 -500 0 0", 4, game.BlackWon},
		{agreed, moves, "-500 -500 -500 -500 -500 -500", 6, game.Drawn},
		{match.ResignRule{Moves: 1}, moves, "0 0 0 -1 0", 4, game.BlackWon},
	} {
		got := playWithScores(t, quaxtest.Rules(t, "size = 5"), match.Terms{Resign: c.rule}, c.moves, c.scores)
		if got.Plies() != c.plies || got.Outcome.Result != c.want || got.Adjudicated != (c.want != game.Drawn) {
			t.Errorf("%+v, %s: got %v after %d plies", c.rule, c.scores, got.Outcome, got.Plies())
		}
	}
}

func TestDrawingByScore(t *testing.T) {
	const quiet = "e3e4 g9g8 d3d4 h9h8 c3c4 i9i8 e4e5 g8g7"
	// A Bomber is lost at the seventh ply.
	const withALoss = "e1e5 g11g7 e5e7 h9h8 d3d4 i9i8 e7g7 j9j8 c3c4 h8h9 e3e4 i8i9"
	for _, c := range []struct {
		after         int
		moves, scores string
		plies         int // 0 to play on
	}{
		{0, quiet, "10 -10 0 5 0 0", 4},
		{3, quiet, "0 0 0 0 0 0 0", 6},
		{0, quiet, "0 11 0 0 0 0 0", 6},
		{0, quiet, "0 0 0 ? 0 0 0", 0},
		{0, quiet, "0 0 0 M9 0 0 0", 0},
		{0, quiet, "99 99 99 99 0 0 0 0", 8},
		{0, withALoss, "99 99 99 99 0 0 0 0 0 0 0 0", 10},
	} {
		terms := match.Terms{Draw: match.DrawRule{Moves: 2, Score: 10, After: c.after}}
		got := playWithScores(t, gametest.Standard(t, war.Game{}), terms, c.moves, c.scores)
		if got.Adjudicated != (c.plies > 0) || got.Adjudicated && got.Plies() != c.plies {
			t.Errorf("%s: got %v after %d plies", c.scores, got.Outcome, got.Plies())
		}
	}
}
