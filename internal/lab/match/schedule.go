package match

import (
	"iter"
	"math/rand/v2"
	"slices"
)

// stage is games that can be played side by side.
type stage struct {
	jobs iter.Seq[Job]
	end  int // the number of the match's games after it
}

// stages yields each stage once the tally holds those before it. Only a ladder has more than one.
func (m *Match) stages(tally *Tally) iter.Seq[stage] {
	if m.Ladder != nil {
		return m.ladderStages(tally)
	}
	return slices.Values([]stage{{m.schedule(), m.Total()}})
}

// schedule yields the games in order. In each round, every pairing plays one opening twice, once from each seat.
// A checkpoint is checked against this, so a change here must apply only to matches of a new checkpoint format.
func (m *Match) schedule() iter.Seq[Job] {
	return func(yield func(Job) bool) {
		random := rand.New(rand.NewPCG(m.Seed, 0))
		openings := NewRandomOpenings(m.Rules, m.OpeningPlies, random)
		index := 0
		for round := 0; index < m.Total(); round++ {
			var opening Opening
			if m.Book != nil {
				opening = m.Book[round%len(m.Book)]
			} else {
				opening = openings.Next()
			}
			jobs := m.round(round, opening, random)
			for _, job := range jobs[:min(len(jobs), m.Total()-index)] {
				job.Index = index
				if !yield(job) {
					return
				}
				index++
			}
		}
	}
}

// round lists a round's games. A pairing's two games follow each other, unless the round is split. An odd number of
// games splits the last round: all first games come before all second games, so the match can end between them.
func (m *Match) round(round int, opening Opening, random *rand.Rand) []Job {
	var jobs, firstGames, secondGames []Job
	for _, pairing := range m.pairings() {
		first, second := opening.Pair(pairing, random)
		jobs = append(jobs, first, second)
		firstGames = append(firstGames, first)
		secondGames = append(secondGames, second)
	}
	split, begun := m.splitRounds[round]
	if !begun {
		split = 2*round+1 == m.Games
	}
	if !split {
		return jobs
	}
	reordered := slices.Concat(firstGames, secondGames)
	// In format 1 the seeds go by a game's place, so splitting a round changes its games.
	if m.format == 1 {
		for i := range reordered {
			reordered[i].Seed = jobs[i].Seed
		}
	}
	return reordered
}

// findSplitRounds notes which of a checkpoint's rounds are split, so that they stay so in a longer match.
func (m *Match) findSplitRounds(c *Checkpoint) {
	m.splitRounds = map[int]bool{}
	pairings := m.pairings()
	if len(pairings) == 1 {
		return
	}
	roundSize := 2 * len(pairings)
	for job := range c.savedJobs() {
		if job.Index%roundSize == 1 {
			m.splitRounds[job.Index/roundSize] = job.Bots == pairings[1]
		}
	}
}
