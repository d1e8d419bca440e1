package metrics

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"
	"gonum.org/v1/gonum/floats"

	"quarrel/internal/stats"
)

const (
	// Games are summed into this many buckets. The bootstrap resamples the buckets, so memory does not grow with
	// the games.
	buckets     = 200
	resamplings = 600
	// FewGames is the number of distinct games below which resampling cannot be trusted.
	FewGames = 30
	// maxRows bounds what a regression keeps.
	maxRows = 400_000
)

// Sample adds up games.
//
// A game that repeats an earlier one counts in every estimate, since it is that much more likely. It does not add to
// the sample's size, so that a bot which always plays alike cannot narrow an interval.
type Sample struct {
	games, distinct, rowCount int
	sums                      map[string]*sum
	rows                      [buckets][]stats.Row
}

// sum is one count, added up.
type sum struct {
	byBucket [buckets]float64
	distinct float64 // over the games that are no repeats
}

// The counts that every sample has.
const (
	Games  = "games"
	Draws  = "draws"
	Points = "points" // of the side that the sample is about
)

// Add counts a new game, in which Black scored some points.
func (s *Sample) Add(o Observation, blackPoints float64) {
	s.add(o, blackPoints, 1)
	s.distinct++
}

// AddRepeat counts a game that is the same as an earlier one.
func (s *Sample) AddRepeat(o Observation, blackPoints float64) { s.add(o, blackPoints, 0) }

// add counts a game. distinct is 1 for a new game, and 0 for a repeat.
func (s *Sample) add(o Observation, blackPoints, distinct float64) {
	if s.sums == nil {
		s.sums = map[string]*sum{}
	}
	bucket := s.games % buckets
	o.Counts[Games] = 1
	for name, count := range o.Counts {
		total := s.sums[name]
		if total == nil {
			total = new(sum)
			s.sums[name] = total
		}
		total.byBucket[bucket] += count
		total.distinct += distinct * count
	}
	s.rowCount += len(o.Traits)
	if s.rowCount <= maxRows {
		for _, traits := range o.Traits {
			s.rows[bucket] = append(s.rows[bucket], stats.Row{X: traits, Y: float32(blackPoints)})
		}
	}
	s.games++
}

// Games is the number of games, with the repeats.
func (s *Sample) Games() int { return s.games }

// Distinct is the number of different games, which is the sample's size.
func (s *Sample) Distinct() int { return s.distinct }

func (s *Sample) byBucket(name string) []float64 {
	if total := s.sums[name]; total != nil {
		return total.byBucket[:min(s.games, buckets)]
	}
	return make([]float64, min(s.games, buckets))
}

// Total is the sum of a count.
func (s *Sample) Total(name string) float64 { return floats.Sum(s.byBucket(name)) }

// DistinctTotal is the sum of a count without the repeated games. It says how much evidence there is, and is no
// basis for a frequency.
func (s *Sample) DistinctTotal(name string) float64 {
	if total := s.sums[name]; total != nil {
		return total.distinct
	}
	return 0
}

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
	return stats.Wilson(s.Total(name)/max(s.Total(among), 1), s.DistinctTotal(among))
}

// Score estimates a count of points.
func (s *Sample) Score(name string) stats.Interval {
	if s.games == 0 {
		return stats.Interval{Value: 0.5, High: 1}
	}
	games := float64(s.games)
	return stats.Score(s.Total(name)/games, s.Total(Draws)/games, float64(s.distinct))
}

// recentResamplings keeps the last few results of resample, by the number of groups.
var recentResamplings, _ = lru.New[int, [][]float64](4) // It fails only for a size below 1.

// resample draws the groups with replacement, many times, and says how often each was drawn each time.
func resample(groups int) [][]float64 {
	if all, known := recentResamplings.Get(groups); known {
		return all
	}
	random := rand.New(rand.NewPCG(1, 1))
	all := make([][]float64, resamplings)
	for i := range all {
		all[i] = make([]float64, groups)
		for range groups {
			all[i][random.IntN(groups)]++
		}
	}
	recentResamplings.Add(groups, all)
	return all
}

// widen moves a resampled estimate away from the real one, to where a sample of only the distinct games' size would
// have put it. An estimate's error goes by the square root of that size.
func widen(resampled, estimate float64, games, distinct int) float64 {
	if games == distinct {
		return resampled
	}
	return estimate + (resampled-estimate)*math.Sqrt(float64(games)/float64(distinct))
}

// Ratio estimates one count for each of another, by resampling games.
func (s *Sample) Ratio(name, per string) stats.Interval {
	above, below := s.byBucket(name), s.byBucket(per)
	if floats.Sum(below) == 0 {
		return stats.Interval{}
	}
	estimate := floats.Sum(above) / floats.Sum(below)
	var ratios []float64
	for _, times := range resample(len(above)) {
		if total := floats.Dot(times, below); total > 0 {
			widened := widen(floats.Dot(times, above)/total, estimate, s.games, s.distinct)
			ratios = append(ratios, max(widened, 0))
		}
	}
	ratio := stats.Percentiles(estimate, ratios)
	// Resampling cannot show what was never seen. By the rule of three, it may still happen so often.
	if ratio.High == 0 {
		ratio.High = 3 / float64(s.distinct)
	}
	return ratio
}

// Regress fits Black's result to the traits of the positions of some samples, and again to
// resamplings of their games.
func Regress(columns int, samples ...*Sample) (weights []float64, resampled [][]float64) {
	var groups [][]stats.Row
	var games, distinct int
	for _, s := range samples {
		groups = append(groups, s.rows[:min(s.games, buckets)]...)
		games += s.games
		distinct += s.distinct
	}
	weights, resampled = stats.Logistic(columns, groups, resample(len(groups)))
	for _, fit := range resampled {
		for i := range fit {
			fit[i] = widen(fit[i], weights[i], games, distinct)
		}
	}
	return weights, resampled
}
