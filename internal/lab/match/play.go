// Package match plays bots against each other.
package match

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/pgn"
	"quarrel/internal/text/spelling"
)

// Terms are the conditions of every game of a match.
type Terms struct {
	Limits     game.Limits   `json:"limits"` // with the clock at which both seats start
	TimeMargin time.Duration `json:"timeMargin"`
	MaxPlies   int           `json:"maxPlies"`
}

// Check refuses terms under which no game can be played.
func (t Terms) Check() error {
	l := t.Limits
	switch {
	case t.MaxPlies < 1 || t.MaxPlies > game.MaxPlies:
		return fmt.Errorf("--max-plies must be from 1 to %d", game.MaxPlies)
	case min(l.MoveTime, l.Clock.Left, l.Clock.Increment, t.TimeMargin) < 0 || l.Nodes < 0 || l.Depth < 0:
		return errors.New("a limit cannot be negative")
	case l.Infinite || l.Lines != 0:
		return errors.New("a game is not an analysis")
	}
	return nil
}

// Job is one game to play. Under limits of nodes or depth, its result depends on nothing else.
type Job struct {
	Index   int      `json:"index"`
	Bots    [2]int   `json:"bots"`            // by seat, as indexes of the match's bots
	Start   string   `json:"start,omitempty"` // a position in place of the rules' own
	Opening []string `json:"opening"`
	Seed    uint64   `json:"seed"`
}

// Result is a finished game.
type Result struct {
	Job
	Moves   []string     `json:"moves"` // after the opening
	Outcome game.Outcome `json:"outcome"`
	// Forfeit marks a game that a bot lost by failing, and not on the board.
	Forfeit  bool             `json:"forfeit,omitempty"`
	Thinking [2]time.Duration `json:"thinking"` // by seat
	Turns    [2]int           `json:"turns"`    // the searches that took that time
	// blackSeat held Black at the end. It is known once the game has been played or replayed, and spares another replay.
	blackSeat game.Seat
}

// colorOf returns the color that a seat held at the end.
func (r Result) colorOf(seat game.Seat) game.Color {
	if seat == r.blackSeat {
		return game.Black
	}
	return game.White
}

// Replay returns the game's last state.
func (r Result) Replay(rules game.Rules) (game.State, error) {
	return r.playOut(rules, slices.Concat(r.Opening, r.Moves))
}

// Record writes the game up, given its last state and the names of the bots.
func (r Result) Record(final game.State, names []string, event string, round int) pgn.Game {
	notes := pgn.Notes{
		Moves: pgn.Plain(slices.Concat(r.Opening, r.Moves)),
		Tags:  []pgn.Tag{{Name: "Event", Value: event}, {Name: "Round", Value: strconv.Itoa(round)}},
	}
	if len(r.Opening) > 0 {
		notes.Moves[len(r.Opening)-1].Comment = "end of the random opening"
	}
	return pgn.Game{Players: [2]string{names[r.Bots[0]], names[r.Bots[1]]}, Final: final, Outcome: r.Outcome, Notes: notes}
}

func (j Job) playOut(rules game.Rules, moves []string) (start game.State, err error) {
	if start = rules.Start(); j.Start != "" {
		if start, err = rules.SetUp(j.Start); err != nil {
			return nil, err
		}
	}
	return game.PlayAll(start, moves)
}

// Play plays one game with fresh bots. A bot that fails in the game forfeits it, but one that cannot start is an error.
func Play(ctx context.Context, pool *bot.Pool, rules game.Rules, specs []bot.Spec, terms Terms, job Job) (Result, error) {
	state, err := job.playOut(rules, job.Opening)
	if err != nil {
		return Result{}, err
	}
	r := referee{pool: pool, terms: terms, result: Result{Job: job}, clocks: [2]game.Clock{terms.Limits.Clock, terms.Limits.Clock}}
	for seat, index := range job.Bots {
		r.players[seat] = specs[index].New(rules, job.Seed+uint64(seat))
		defer game.Release(r.players[seat])
		if starter, ok := r.players[seat].(game.Starter); ok {
			if err := starter.Start(ctx); err != nil {
				return Result{}, err
			}
		}
	}
	for r.result.Outcome = state.Outcome(); !r.result.Outcome.Over(); {
		if len(job.Opening)+len(r.result.Moves) >= terms.MaxPlies {
			r.result.Outcome = game.TooLong(terms.MaxPlies)
			break
		}
		next, fault := r.turn(ctx, state)
		if ctx.Err() != nil {
			return Result{}, ctx.Err()
		}
		if fault != nil {
			r.result.Outcome, r.result.Forfeit = forfeited(state, fault), true
			break
		}
		state = next
		r.result.Moves, r.result.Outcome = append(r.result.Moves, state.Last().Move), state.Outcome()
	}
	r.result.blackSeat = state.Seat(game.Black)
	return r.result, nil
}

var errOutOfTime = errors.New("ran out of time")

// forfeited is the outcome when the player to move fails.
func forfeited(s game.State, fault error) game.Outcome {
	return game.Win(s.Turn().Other(), fmt.Sprintf("%s %v", s.Turn(), fault))
}

type referee struct {
	pool    *bot.Pool
	terms   Terms
	players [2]game.Bot
	clocks  [2]game.Clock
	result  Result
}

// turn has the bot to move play. Its error is the bot's fault, worded to follow the name of its color.
func (r *referee) turn(ctx context.Context, state game.State) (game.State, error) {
	seat, limits := game.SeatToMove(state), r.terms.Limits
	clock := &r.clocks[seat]
	limits.Clock, limits.OtherClock = *clock, r.clocks[seat.Other()]
	allowed := clock.Left + r.terms.TimeMargin
	if clock.Left > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, allowed)
		defer cancel()
	}
	began := time.Now()
	found, err := r.pool.Search(ctx, bot.Request{Bot: r.players[seat], State: state, Limits: limits})
	took := time.Since(began)
	r.result.Thinking[seat] += took
	r.result.Turns[seat]++
	if clock.Left > 0 {
		if took >= allowed {
			return nil, errOutOfTime
		}
		clock.Left = max(clock.Left-took, time.Millisecond) + clock.Increment
	}
	if err != nil {
		return nil, err
	}
	next, err := state.Play(found.Move())
	if err != nil {
		return nil, fmt.Errorf("played the illegal move %s: %w", spelling.Quote(found.Move()), err)
	}
	return next, nil
}
