package match

import (
	"errors"
	"fmt"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/game/selfplay"
	"quarrel/internal/text/spelling"
)

// Verify replays a game, and returns its last state as game.SkipAll does.
// It refuses a result that Play could not have returned for built-in bots that work.
func (r Result) Verify(rules game.Rules, terms Terms) (game.State, error) {
	if len(r.Moves) > 0 && r.Plies() > terms.MaxPlies {
		return nil, fmt.Errorf("it has %d plies, and the limit is %d", r.Plies(), terms.MaxPlies)
	}
	start, err := r.setUp(rules)
	if err != nil {
		return nil, err
	}
	final, err := game.SkipAll(start, r.AllMoves())
	if err != nil {
		return nil, err
	}
	want := final.Outcome()
	forfeit, adjudicated := false, false
	switch {
	case want.Over():
	case r.Adjudicated && terms.mayAdjudicate(r.Outcome, final, len(r.Moves)):
		want = r.Outcome
		adjudicated = true
	case r.Plies() >= terms.MaxPlies:
		want = game.TooLong(terms.MaxPlies)
	case r.Forfeit && terms.ForfeitOverruns && r.Outcome == forfeited(final, errOverrun):
		want = r.Outcome
		forfeit = true
	case r.Forfeit && terms.Limits.Clock.Left > 0:
		want = forfeited(final, errOutOfTime)
		forfeit = true
	default:
		return nil, fmt.Errorf("it stops before its end, with %s", spelling.Quote(r.Outcome.Reason))
	}
	if r.Outcome != want || r.Forfeit != forfeit || r.Adjudicated != adjudicated {
		return nil, fmt.Errorf("it claims %s, but the board says %q", spelling.Quote(r.Outcome.String()), want)
	}
	if !r.hasPossibleTimes() {
		return nil, errors.New("its times are impossible")
	}
	if slices.ContainsFunc(r.Searches, isImpossible) {
		return nil, errors.New("its searches are impossible")
	}
	return final, nil
}

func (r Result) hasPossibleTimes() bool {
	if r.Overruns != nil {
		for seat, overruns := range r.Overruns {
			if overruns < 0 || overruns > r.Turns[seat] {
				return false
			}
		}
	}
	negative := min(r.Turns[0], r.Turns[1]) < 0 || min(r.Thinking[0], r.Thinking[1]) < 0
	// A search that ran out of time made no move.
	return !negative && r.Turns[0] <= len(r.Moves)+1-r.Turns[1]
}

func isImpossible(search selfplay.Search) bool {
	for _, visits := range search.Visits {
		if visits < 0 {
			return true
		}
	}
	hasSeat := search.Seat == game.First || search.Seat == game.Second
	return !hasSeat || search.Depth < 0 || search.Nodes < 0 || search.Time < 0
}
