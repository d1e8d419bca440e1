package metrics

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"quarrel/internal/stats"
)

const (
	// Games are summed into this many buckets. The bootstrap resamples the buckets, so memory does not grow with
	// the games.
	buckets     = 200
	resamplings = 600
	// FewGames is the number below which resampling cannot be trusted.
	FewGames = 30
	// maxRows bounds what a regression keeps.
	maxRows = 400_000
)

// Sample adds up distinct games.
type Sample struct {
	games, rowCount int
	sums            map[string]*[buckets]float64
	rows            [buckets][]stats.Row
	resampled       [][]float64
}

// The counts that every sample has.
const (
	Games  = "games"
	Draws  = "draws"
	Points = "points" // of the side that the sample is about
)

// Add counts a game, in which Black scored some points.
func (s *Sample) Add(o Observation, blackPoints float64) {
	if s.sums == nil {
		s.sums = map[string]*[buckets]float64{}
	}
	bucket := s.games % buckets
	o.Counts[Games] = 1
	for name, count := range o.Counts {
		sums := s.sums[name]
		if sums == nil {
			sums = new([buckets]float64)
			s.sums[name] = sums
		}
		sums[bucket] += count
	}
	s.rowCount += len(o.Traits)
	if s.rowCount <= maxRows {
		for _, traits := range o.Traits {
			s.rows[bucket] = append(s.rows[bucket], stats.Row{X: traits, Y: float32(blackPoints)})
		}
	}
	s.games++
}

// Games is the number of games.
func (s *Sample) Games() int { return s.games }

func (s *Sample) byBucket(name string) []float64 {
	if sums := s.sums[name]; sums != nil {
		return sums[:min(s.games, buckets)]
	}
	return make([]float64, min(s.games, buckets))
}

// Total is the sum of a count.
func (s *Sample) Total(name string) float64 { return floats.Sum(s.byBucket(name)) }

// Names lists the counts that have a prefix, without it.
func (s *Sample) Names(prefix string) (names []string) {
	for _, name := range slices.Sorted(maps.Keys(s.sums)) {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			names = append(names, rest)
		}
	}
	return names
}

// Rate estimates how often one count, of 0 or 1 a game, comes with another.
func (s *Sample) Rate(name, among string) stats.Interval {
	return stats.Wilson(s.Total(name), s.Total(among))
}

// Score estimates a count of points.
func (s *Sample) Score(name string) stats.Interval {
	return stats.Score(s.Total(name), s.Total(Draws), float64(s.games))
}

// resample draws the groups with replacement, many times, and says how often each was drawn each time.
func resample(groups int) [][]float64 {
	random := rand.New(rand.NewPCG(1, 1))
	all := make([][]float64, resamplings)
	for i := range all {
		all[i] = make([]float64, groups)
		for range groups {
			all[i][random.IntN(groups)]++
		}
	}
	return all
}

// Ratio estimates one count for each of another, by resampling games.
func (s *Sample) Ratio(name, per string) stats.Interval {
	above, below := s.byBucket(name), s.byBucket(per)
	if floats.Sum(below) == 0 {
		return stats.Interval{}
	}
	if len(s.resampled) == 0 || len(s.resampled[0]) != len(above) {
		s.resampled = resample(len(above))
	}
	var ratios []float64
	for _, times := range s.resampled {
		if total := floats.Dot(times, below); total > 0 {
			ratios = append(ratios, floats.Dot(times, above)/total)
		}
	}
	ratio := stats.Percentiles(floats.Sum(above)/floats.Sum(below), ratios)
	// Resampling cannot show what was never seen. By the rule of three, it may still happen so often.
	if ratio.High == 0 {
		ratio.High = 3 / float64(s.games)
	}
	return ratio
}

// Regress fits Black's result to the traits of the positions of some samples, and again to
// resamplings of their games.
func Regress(columns int, samples ...*Sample) (weights []float64, resampled [][]float64) {
	var groups [][]stats.Row
	for _, s := range samples {
		groups = append(groups, s.rows[:min(s.games, buckets)]...)
	}
	return stats.Logistic(columns, groups, resample(len(groups)))
}
