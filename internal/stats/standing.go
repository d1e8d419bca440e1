package stats

import (
	"math"
	"time"
)

// Standing is a person's Glicko-2 rating among other people. Each game is a rating period of its own.
type Standing struct {
	Glicko
	Games int
	At    time.Time // of the last game
}

// Unrated is where everyone starts.
var Unrated = Standing{Glicko: Glicko{Rating: 1500, Deviation: 500, Volatility: 0.09}}

// Provisional is the deviation from which on a rating is called that.
const Provisional = 110

const (
	standingTau    = 0.75
	leastDeviation = 45
	// idlePeriod is the time without a game that makes a rating as much less certain as one period does.
	idlePeriod = 5 * 24 * time.Hour
)

// AsOf returns the rating at a later time, when it is less certain.
func (s Standing) AsOf(now time.Time) Glicko {
	if s.Games > 0 {
		periods := max(float64(now.Sub(s.At))/float64(idlePeriod), 0)
		drift := glickoScale * s.Volatility * math.Sqrt(periods)
		s.Deviation = min(math.Hypot(s.Deviation, drift), Unrated.Deviation)
	}
	return s.Glicko
}

// AfterGame returns the standing after a game with a score.
func (s Standing) AfterGame(opponent Standing, score float64, now time.Time) Standing {
	next := s.AsOf(now).After(standingTau, Bout{Opponent: opponent.AsOf(now), Score: score})
	next.Deviation = max(next.Deviation, leastDeviation)
	return Standing{Glicko: next, Games: s.Games + 1, At: now}
}
