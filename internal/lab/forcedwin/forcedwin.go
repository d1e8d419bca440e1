// Package forcedwin finds out whether a rule set lets one player force a win in the first few plies.
//
// Games between bots can miss that, because their random openings pass it by. The search uses only the contract, and
// tries every defense, so what it finds is proven.
package forcedwin

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"quarrel/internal/game"
)

const (
	// MaxPlies is the length of the longest win that is looked for.
	MaxPlies = 6
	// maxMoves bounds the moves that a search lists, and so its time. It is a count, so that every machine finds
	// the same.
	maxMoves = 600_000
)

// Win is a win that the other player cannot prevent.
type Win struct {
	Seat game.Seat `json:"seat"` // the winner's
	// Moves is a whole game, in which the loser holds out as long as possible.
	Moves []string `json:"moves"`
}

// String words the win as a sentence.
func (w Win) String() string {
	winner := [...]string{"Black, the first player,", "White, the second player,"}[w.Seat]
	if len(w.Moves) == 1 && w.Seat == game.First {
		return fmt.Sprintf("%s has a forced win: %s wins at once.", winner, w.Moves[0])
	}
	return fmt.Sprintf("%s has a forced win by ply %d, as in %s.", winner, len(w.Moves), strings.Join(w.Moves, " "))
}

// Pool lends a core, as a bot.Pool does.
type Pool interface {
	Do(ctx context.Context, work func() error) error
}

// Find returns the quickest forced win, or nil if it finds none. It looks less far where there are many legal moves.
func Find(ctx context.Context, pool Pool, rules game.Rules) (win *Win, err error) {
	err = pool.Do(ctx, func() (err error) {
		win, err = deepen(ctx, rules.Start())
		return err
	})
	if errors.Is(err, errOverBudget) {
		return nil, nil
	}
	return win, err
}

var errOverBudget = errors.New("the search is over its budget")

// deepen gives the players one more move each in turn, until one of them has enough to win.
func deepen(ctx context.Context, start game.State) (*Win, error) {
	s := search{ctx: ctx, budget: maxMoves}
	width := len(start.Moves())
	var lastCost [2]int
	for plies := 1; plies <= MaxPlies && width > 0; plies++ {
		s.winner = game.Seat(1 - plies%2)
		// One more move multiplies the cost by about the number of legal moves. A search that cannot end is not begun.
		if lastCost[s.winner]*width > s.budget {
			return nil, errOverBudget
		}
		before := s.budget
		moves, won, err := s.wins(start, plies)
		if err != nil {
			return nil, err
		}
		if won {
			return &Win{Seat: s.winner, Moves: moves}, nil
		}
		lastCost[s.winner] = before - s.budget
	}
	return nil, nil
}

// search tries to prove a win for one seat. It goes by seat, since a move may swap the colors.
type search struct {
	ctx    context.Context
	winner game.Seat
	budget int
	// killers holds, by the plies that are left, the last move that settled a position. It often settles the next.
	killers [MaxPlies + 1]string
}

// wins reports whether the winner can force a win within some plies, and if so gives the moves.
func (s *search) wins(state game.State, plies int) (moves []string, won bool, err error) {
	if outcome := state.Outcome(); outcome.Over() || plies == 0 {
		color, decided := outcome.Winner()
		return nil, decided && state.Seat(color) == s.winner, nil
	}
	legal, err := s.orderedMoves(state, plies)
	if err != nil {
		return nil, false, err
	}
	// The winner needs one move that wins, and the loser one that does not lose.
	winnerMoves := game.SeatToMove(state) == s.winner
	var longest []string
	for _, move := range legal {
		next, err := state.Play(move)
		if err != nil {
			return nil, false, err
		}
		rest, won, err := s.wins(next, plies-1)
		if err != nil {
			return nil, false, err
		}
		if won && len(rest) >= len(longest) {
			longest = append([]string{move}, rest...)
		}
		if won == winnerMoves {
			s.killers[plies] = move
			return longest, won, nil
		}
	}
	return longest, !winnerMoves, nil
}

// orderedMoves lists the legal moves, the likeliest first, and charges them to the budget.
func (s *search) orderedMoves(state game.State, plies int) ([]string, error) {
	moves := state.Moves()
	s.budget -= len(moves)
	if s.budget < 0 {
		return nil, errOverBudget
	}
	if i := slices.Index(moves, s.killers[plies]); i > 0 {
		moves[0], moves[i] = moves[i], moves[0]
	}
	return moves, s.ctx.Err()
}
