package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/game/selfplay"
	"quarrel/internal/text/spelling"
)

// Play plays one game with fresh bots, whose searches take their cores from a pool.
// A bot that fails in the game forfeits it. One that cannot start is an error, and so is a search that panics.
func Play(ctx context.Context, pool *bot.Pool, setup *Setup, job Job) (Played, error) {
	state, err := job.playFromStart(setup.Rules, job.Opening)
	if err != nil {
		return Played{}, err
	}
	r := referee{pool: pool, setup: setup, state: state, result: Result{Job: job, Outcome: state.Outcome()}}
	r.adjudicator = adjudicator{resign: setup.Resign, draw: setup.Draw}
	for seat, index := range job.Bots {
		r.limits[seat] = setup.limitsOf(index)
		r.bots[seat] = setup.Bots[index].New(setup.Rules, job.Seed+uint64(seat))
	}
	if setup.Limits.MoveTime > 0 {
		r.result.Overruns = new([2]int)
	}
	if err := r.playToEnd(ctx); err != nil {
		return Played{}, err
	}
	return observe(ctx, pool, setup, r.result, r.state)
}

// observe counts what happened in a game, if the setup asks for that.
func observe(ctx context.Context, pool *bot.Pool, setup *Setup, result Result, final game.State) (Played, error) {
	played := Played{Result: result, Final: final}
	if !setup.Observe {
		return played, nil
	}
	err := pool.Do(ctx, func() (err error) {
		played.Observation, err = metrics.Observe(ctx, metrics.For(setup.Rules), final)
		return err
	})
	return played, err
}

// referee holds a game in progress.
type referee struct {
	pool   *bot.Pool
	setup  *Setup
	bots   [2]game.Bot    // by seat
	limits [2]game.Limits // by seat, with the time that is left on its clock
	state  game.State
	result Result

	adjudicator adjudicator
}

// playToEnd is the one loop in which bots play each other.
func (r *referee) playToEnd(ctx context.Context) error {
	for _, player := range r.bots {
		defer game.Release(player)
		if starter, ok := player.(game.Starter); ok {
			if err := starter.Start(ctx); err != nil {
				return err
			}
		}
	}
	r.result.Engines = r.setup.Identify(r.result.Job, r.bots)
	for !r.result.Outcome.Over() {
		if r.result.Plies() >= r.setup.MaxPlies {
			r.result.Outcome = game.TooLong(r.setup.MaxPlies)
			return nil
		}
		err := r.playMove(ctx)
		switch {
		case isCrash(err):
			return fmt.Errorf("game %d: %w", r.result.Index+1, err)
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			r.result.Outcome = forfeited(r.state, err)
			r.result.Forfeit = true
		}
	}
	return nil
}

// isCrash reports whether a search panicked. That is a bug of ours, which a forfeit would hide.
func isCrash(err error) bool {
	_, panicked := errors.AsType[*bot.PanicError](err)
	return panicked
}

var (
	errOutOfTime = errors.New("ran out of time")
	errOverrun   = errors.New("overran its move time")
)

// forfeited is the outcome when the player to move fails.
func forfeited(s game.State, cause error) game.Outcome {
	return game.Win(s.Turn().Other(), fmt.Sprintf("%s %v", s.Turn(), cause))
}

// playMove has the bot to move play. A failure of the bot is worded to follow the name of its color.
func (r *referee) playMove(ctx context.Context) error {
	before := r.state
	seat := game.SeatToMove(before)
	found, took, err := r.search(ctx, seat)
	if isCrash(err) {
		return err
	}
	overran := r.countOverrun(seat, took)
	if !r.chargeTime(seat, took) {
		return errOutOfTime
	}
	if overran && r.setup.ForfeitOverruns {
		return errOverrun
	}
	if err != nil {
		return err
	}
	after, err := before.Play(found.Move())
	if err != nil {
		return fmt.Errorf("played the illegal move %s: %w", spelling.Quote(found.Move()), err)
	}
	r.state = after
	r.result.Moves = append(r.result.Moves, after.Last().Move)
	r.result.Outcome = after.Outcome()

	search := summarize(found, seat, took)
	if r.setup.KeepSearches {
		search.Scores = scoresOf(found, before)
		if counter, ok := r.bots[seat].(selfplay.VisitCounter); ok {
			search.Visits = counter.Visits()
		}
		r.result.Searches = append(r.result.Searches, search)
	}
	if !r.result.Outcome.Over() {
		r.result.Outcome = r.adjudicator.judge(search, after, r.result.Plies())
		r.result.Adjudicated = r.result.Outcome.Over()
	}
	if r.setup.Adjudicate != nil && !r.result.Outcome.Over() {
		r.result.Outcome = r.setup.Adjudicate(before, search)
	}
	return nil
}

// search has a seat's bot search, and stops it once it has lost on time. Its time starts once it has a core.
func (r *referee) search(ctx context.Context, seat game.Seat) (game.SearchResult, time.Duration, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	limits := r.limits[seat]
	if limits.Clock.Left > 0 {
		// A program is told of two clocks, even if its opponent has none.
		limits.OtherClock = cmp.Or(r.limits[seat.Other()].Clock, limits.Clock)
	}

	var began time.Time
	var timeout *time.Timer
	startClock := func() {
		began = time.Now()
		if allowed := r.timeToForfeit(seat); allowed > 0 {
			timeout = time.AfterFunc(allowed+r.setup.TimeMargin, stop)
		}
	}
	request := bot.Request{Bot: r.bots[seat], State: r.state, Limits: limits, OnStart: startClock}
	found, err := r.pool.Search(ctx, request)
	if timeout != nil {
		timeout.Stop()
	}
	if began.IsZero() {
		return found, 0, err
	}
	return found, time.Since(began), err
}

// timeToForfeit is the time, without the margin, after which a seat's search loses the game. It is 0 if there is none.
func (r *referee) timeToForfeit(seat game.Seat) time.Duration {
	left, moveTime := r.limits[seat].Clock.Left, r.limits[seat].MoveTime
	if r.setup.ForfeitOverruns && (left == 0 || moveTime < left) {
		return moveTime
	}
	return left
}

// countOverrun counts a search that took too long for the move time, and reports whether this one did.
func (r *referee) countOverrun(seat game.Seat, took time.Duration) bool {
	moveTime := r.limits[seat].MoveTime
	overran := moveTime > 0 && took >= moveTime+r.setup.TimeMargin
	if overran {
		r.result.Overruns[seat]++
	}
	return overran
}

// chargeTime takes a search's time off a seat's clock, and reports whether the search ended in time.
func (r *referee) chargeTime(seat game.Seat, took time.Duration) bool {
	r.result.Thinking[seat] += took
	r.result.Turns[seat]++
	clock := &r.limits[seat].Clock
	if clock.Left == 0 {
		return true
	}
	if took >= clock.Left+r.setup.TimeMargin {
		return false
	}
	clock.Left = max(clock.Left-took, time.Millisecond) + clock.Increment
	return true
}
