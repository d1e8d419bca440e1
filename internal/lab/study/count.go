package study

import (
	"fmt"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/match"
)

// The counts that a study keeps of every game, beside those of the game's own metrics.
const (
	blackPoints     = "black's points"
	firstSeatPoints = "first seat's points"
	seatsChanged    = "seats changed"
	plies           = "plies"
	legalMoves      = "legal moves"
	leadChanges     = "lead changes"
	decided         = "decided"
	comebacks       = "comebacks"
	endedBy         = "ended: " // and the reason
)

// tally adds up the games of a series.
type tally struct {
	repeatsInARow int
	seen          map[uint64]bool
	sample        metrics.Sample
	lengths       map[int]int
}

func newTally() tally { return tally{seen: map[uint64]bool{}, lengths: map[int]int{}} }

// count adds a game to the study, and reports whether it repeats an earlier one.
func (s *Study) count(e scheduled, g match.Game) (repeated bool) {
	s.counted++
	addCommonCounts(g, e.subject(g))
	return e.series.add(g)
}

// add counts a game, and reports whether it repeats an earlier one.
func (t *tally) add(g match.Game) (repeated bool) {
	t.lengths[g.Plies()]++
	points := match.Points(g.Outcome, game.Black)
	key := match.Fingerprint(slices.Concat([]string{g.Start, fmt.Sprint(g.Bots)}, g.Opening, g.Moves)...)
	if t.seen[key] {
		t.repeatsInARow++
		t.sample.AddRepeat(g.Observation, points)
		return true
	}
	t.seen[key] = true
	t.repeatsInARow = 0
	t.sample.Add(g.Observation, points)
	return false
}

// subject is the color whose score the series wants: the one with a special start, or with the stronger bot.
func (e scheduled) subject(g match.Game) game.Color {
	if start, special := e.specialStart(); special {
		return start.Subject
	}
	if bots := e.series.bots; bots[0] != bots[1] {
		return g.ColorOf(game.Seat(e.number % 2))
	}
	return game.Black
}

// addCommonCounts completes a game's observation. The result and the length are taken from the game itself, which has
// been checked, and never from a worker's counts.
func addCommonCounts(g match.Game, subject game.Color) {
	counts, leads := g.Observation.Counts, g.Observation.Leads
	counts[metrics.Points] = match.Points(g.Outcome, subject)
	counts[blackPoints] = match.Points(g.Outcome, game.Black)
	counts[firstSeatPoints] = match.Points(g.Outcome, g.ColorOf(game.First))
	counts[endedBy+g.Outcome.Reason] = 1
	counts[plies] = float64(g.Plies())
	counts[legalMoves] = float64(g.Observation.LegalMoves)
	counts[leadChanges] = float64(max(len(leads)-1, 0))
	if g.BlackSeat != game.First {
		counts[seatsChanged] = 1
	}
	winner, won := g.Outcome.Winner()
	if !won {
		counts[metrics.Draws] = 1
		return
	}
	counts[decided] = 1
	if slices.Contains(leads, winner.Other()) {
		counts[comebacks] = 1
	}
}

func (t *tally) played() int   { return t.sample.Games() }
func (t *tally) distinct() int { return t.sample.Distinct() }

// score estimates a count of points, and tests whether it clearly differs from 50%.
func score(games *metrics.Sample, label, count string) metrics.Figure {
	figure := metrics.AgainstEven(metrics.Share(label, games.Score(count)))
	figure.Clear = games.Distinct() >= metrics.FewGames && figure.Excludes(0.5)
	return figure
}

func (t *tally) blackScore() metrics.Figure     { return blackScoreGauge.Measure(&t.sample) }
func (t *tally) firstSeatScore() metrics.Figure { return firstSeatGauge.Measure(&t.sample) }
func (t *tally) drawRate() metrics.Figure       { return drawGauge.Measure(&t.sample) }
func (t *tally) length() metrics.Figure         { return lengthGauge.Measure(&t.sample) }

func (t *tally) legalMoves() metrics.Figure {
	return metrics.Number("Legal moves", t.sample.Ratio(legalMoves, plies))
}

func (t *tally) leadChanges() metrics.Figure {
	return metrics.Number("Lead changes", t.sample.Ratio(leadChanges, metrics.Games))
}

func (t *tally) comebacks() metrics.Figure {
	return metrics.Share("Wins from behind", t.sample.Rate(comebacks, decided))
}

func (t *tally) seatsEverChanged() bool { return t.sample.Total(seatsChanged) > 0 }
