package match

import (
	"errors"
	"fmt"

	"quarrel/internal/game"
	"quarrel/internal/text/spelling"
)

// Verify refuses a result that Play could not have returned for built-in bots that work.
func (r *Result) Verify(rules game.Rules, terms Terms) error {
	plies := len(r.Opening) + len(r.Moves)
	if len(r.Moves) > 0 && plies > terms.MaxPlies {
		return fmt.Errorf("it has %d plies, and the limit is %d", plies, terms.MaxPlies)
	}
	final, err := r.Replay(rules)
	if err != nil {
		return err
	}
	r.blackSeat = final.Seat(game.Black)
	want, forfeit := final.Outcome(), false
	switch {
	case want.Over():
	case plies >= terms.MaxPlies:
		want = game.TooLong(terms.MaxPlies)
	case r.Forfeit && terms.Limits.Clock.Left > 0:
		want, forfeit = forfeited(final, errOutOfTime), true
	default:
		return fmt.Errorf("it stops before its end, with %s", spelling.Quote(r.Outcome.Reason))
	}
	if r.Outcome != want || r.Forfeit != forfeit {
		return fmt.Errorf("it claims %s, but the board says %q", spelling.Quote(r.Outcome.String()), want)
	}
	if searches := r.Turns[0] + r.Turns[1]; min(r.Turns[0], r.Turns[1]) < 0 || searches > len(r.Moves)+1 || min(r.Thinking[0], r.Thinking[1]) < 0 {
		return errors.New("its times are impossible")
	}
	return nil
}
