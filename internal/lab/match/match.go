package match

import (
	"hash/fnv"
	"iter"
	"math/rand/v2"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/stats"
)

// Match is a round robin, which for two bots is a single pairing.
type Match struct {
	Rules game.Rules
	Bots  []bot.Spec
	Terms
	Games        int // for each pairing
	Seed         uint64
	OpeningPlies int         // below 0 for the game's own choice
	SPRT         *stats.SPRT // only for two bots
}

// openingTries bounds the search for an opening that is new, since small boards run out of them.
const openingTries = 20

// pairings lists every two bots.
func (m *Match) pairings() (pairings [][2]int) {
	for a := range m.Bots {
		for b := a + 1; b < len(m.Bots); b++ {
			pairings = append(pairings, [2]int{a, b})
		}
	}
	return pairings
}

// Total is the number of games, unless an SPRT ends the match sooner.
func (m *Match) Total() int { return m.Games * len(m.pairings()) }

// schedule yields the games in order. In each round, every pairing plays one opening from both seats.
func (m *Match) schedule() iter.Seq[Job] {
	return func(yield func(Job) bool) {
		random, used, index := rand.New(rand.NewPCG(m.Seed, 0)), map[uint64]bool{}, 0
		for played := 0; played < m.Games; played += 2 {
			opening := m.newOpening(random, used)
			for _, pairing := range m.pairings() {
				for second := range min(2, m.Games-played) {
					if !yield(Job{Index: index, Bots: [2]int{pairing[second], pairing[1-second]}, Opening: opening, Seed: random.Uint64()}) {
						return
					}
					index++
				}
			}
		}
	}
}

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

// Fingerprint tells games or positions apart.
func Fingerprint(words ...string) uint64 {
	hash := fnv.New64a()
	for _, word := range words {
		hash.Write([]byte(word + " "))
	}
	return hash.Sum64()
}
