package study

import (
	"fmt"
	"slices"
	"testing"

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
