package main

import (
	"context"

	"quarrel/internal/game"
	"quarrel/internal/play/review"
)

// Efforts are multiples of a review's.
const (
	glance, look, long = 0.06, 0.6, 8
	// Each other move gets a short search of its own, and a longer one if it then looks like a rival.
	screen, rival = 0.04, 3
)

// The first move must be better than every other by leastGap. That is more than the 35 points which are promised,
// so that the promise also holds under other searches.
const (
	leastGap = 0.38
	// leastChances keeps out positions that are lost anyway.
	leastChances = 0.45
)

func (m *miner) weigh(ctx context.Context, s game.State, move string, efforts float64) (game.Line, error) {
	after, err := s.Play(move)
	if err != nil {
		return game.Line{}, err
	}
	return m.analyzer.Weigh(ctx, after, efforts)
}

// isOnly reports whether the first of two lines is far better than the second, or the only proven win.
func isOnly(best, second game.Line, gap float64) bool {
	isOnlyWin := best.Mate > 1 && second.Chances < 1
	return isOnlyWin || best.Chances >= leastChances && best.Chances-second.Chances >= gap
}

// onlyMove finds the line of the one good move, if there is such a move. Cheap searches rule most positions out.
func (m *miner) onlyMove(ctx context.Context, s game.State) (best game.Line, ok bool, err error) {
	stages := []struct{ efforts, gap float64 }{{glance, leastGap / 2}, {look, leastGap}, {long, leastGap}}
	for _, stage := range stages {
		lines, err := m.analyzer.Lines(ctx, s, stage.efforts, 2)
		if err != nil || len(lines) < 2 {
			return best, false, err
		}
		best = lines[0]
		if !isOnly(best, lines[1], stage.gap) || !m.quota.wants(m.purpose(s, best)) {
			return best, false, nil
		}
	}
	if !sources[m.game.ID()].hasPolicy {
		return best, true, nil
	}
	ok, err = m.hasNoRival(ctx, s, best)
	return best, ok, err
}

// hasNoRival tries every other move, since a search may never look at one that its policy dislikes.
func (m *miner) hasNoRival(ctx context.Context, s game.State, best game.Line) (bool, error) {
	// The best move is measured as its rivals are, too.
	again, err := m.weigh(ctx, s, best.Moves[0], rival)
	if err != nil {
		return false, err
	}
	bar := min(best.Chances, again.Chances) - leastGap
	for _, move := range s.Moves() {
		if move == best.Moves[0] {
			continue
		}
		line, err := m.weigh(ctx, s, move, screen)
		if err == nil && line.Chances > 0.6*bar && line.Chances > 0 {
			line, err = m.weigh(ctx, s, move, rival)
		}
		if err != nil || line.Chances > bar {
			return false, err
		}
	}
	return true, nil
}

// extended adds replies and moves to a solution, while the solver has only one good move each time.
func (m *miner) extended(ctx context.Context, start game.State, solution []string) ([]string, error) {
	for len(solution) < longestSolution-2 {
		s, err := game.PlayAll(start, solution)
		if err != nil || s.Outcome().Over() {
			return solution, err
		}
		replies, err := m.analyzer.Lines(ctx, s, 1, 1)
		if err != nil || replies[0].Chances == 0 {
			return solution, err
		}
		s, err = s.Play(replies[0].Moves[0])
		if err != nil {
			return nil, err
		}
		lines, err := m.analyzer.Lines(ctx, s, 2, 2)
		if err != nil || len(lines) < 2 || lines[0].Chances-lines[1].Chances < leastGap {
			return solution, err
		}
		solution = append(solution, replies[0].Moves[0], lines[0].Moves[0])
	}
	return solution, nil
}

// holdsUp checks each later move of a solution, and each reply, by a search of its own.
func (m *miner) holdsUp(ctx context.Context, s game.State, solution []string) (bool, error) {
	for ply, move := range solution {
		after, err := s.Play(move)
		if err != nil {
			return false, err
		}
		if ply > 0 {
			wanted, err := m.analyzer.Lines(ctx, s, 1, 1)
			if err != nil {
				return false, err
			}
			if ok, err := m.isAsGood(ctx, s, move, wanted[0].Moves[0]); !ok {
				return false, err
			}
		}
		s = after
	}
	return true, nil
}

func (m *miner) isAsGood(ctx context.Context, s game.State, move, choice string) (bool, error) {
	if move == choice {
		return true, nil
	}
	played, err := m.weigh(ctx, s, move, 1)
	if err != nil {
		return false, err
	}
	best, err := m.weigh(ctx, s, choice, 1)
	// A reply may be any that loses few points, since the side that makes it is lost anyway.
	isReply := best.Chances < leastChances && best.Chances-played.Chances < 0.05
	return err == nil && (isReply || review.AsGood(played, best)), err
}
