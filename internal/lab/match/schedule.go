package match

import (
	"iter"
	"math/rand/v2"
	"slices"

	"quarrel/internal/game"
)

// schedule yields the games in order. In each round, every pairing plays one opening twice, once from each seat.
// A checkpoint is checked against this, so a change here must apply only to matches of a new checkpoint format.
func (m *Match) schedule() iter.Seq[Job] {
	return func(yield func(Job) bool) {
		random := rand.New(rand.NewPCG(m.Seed, 0))
		used := map[uint64]bool{}
		index := 0
		for round := 0; index < m.Total(); round++ {
			jobs := m.round(round, m.newOpening(random, used), random)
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
func (m *Match) round(round int, opening []string, random *rand.Rand) []Job {
	var jobs, firstGames, secondGames []Job
	for _, pairing := range m.pairings() {
		first := Job{Bots: pairing, Opening: opening, Seed: random.Uint64()}
		second := Job{Bots: [2]int{pairing[1], pairing[0]}, Opening: opening, Seed: random.Uint64()}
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

// openingTries bounds the search for an opening that is new, since small boards run out of them.
const openingTries = 20

func (m *Match) newOpening(random *rand.Rand, used map[uint64]bool) []string {
	for try := 1; ; try++ {
		state := m.Rules.Opening(random, m.OpeningPlies)
		if key := Fingerprint(state.Position()); !used[key] || try == openingTries {
			used[key] = true
			_, moves := game.History(state)
			return moves
		}
	}
}
