package study

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/match"
)

// AddEdition makes new studies take a schedule that differs in every respect, until the test ends.
func AddEdition(t *testing.T) (number int) {
	t.Helper()
	released := editions
	t.Cleanup(func() { editions = released })
	later := edition{strengthFactors: []float64{3}, skillShare: 0.5, strongerShare: 0.25, maxPlies: 10}
	editions = append(slices.Clone(editions), later)
	return len(editions)
}

// HashSchedule covers the bots, the terms and the jobs of the study's games.
func (s *Study) HashSchedule() string {
	words := []string{fmt.Sprint(s.bots, s.variants[0].setup.MaxPlies)}
	for e := range s.schedule() {
		if e.round > s.extent.Games {
			break
		}
		job := e.job(s.design.Seed, len(words)-1)
		words = append(words, fmt.Sprint(job.Index, job.Bots, job.Start, job.Opening, job.Seed))
	}
	return fmt.Sprintf("%016x", match.Fingerprint(words...))
}

// FindingIfAStyleWins plants 40 games for each pair of styles. They are drawn, but for those of a winner against some.
func (s *Study) FindingIfAStyleWins(winner, beaten string) string {
	for _, pair := range s.variants[0].styles {
		for range 40 {
			counts := map[string]float64{metrics.Points: 0.5, metrics.Draws: 1}
			if at := slices.Index(pair.names[:], winner); at >= 0 && strings.Contains(beaten, pair.names[1-at]) {
				counts = map[string]float64{metrics.Points: float64(1 - at)}
			}
			pair.sample.Add(metrics.Observation{Counts: counts}, 0)
		}
	}
	finding, _ := s.variants[0].stylesFinding()
	return finding
}
