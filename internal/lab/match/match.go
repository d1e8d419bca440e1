package match

import (
	"context"
	"fmt"
	"hash/fnv"
	"io"
	"iter"
	"math/rand/v2"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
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

// Output says where a match's games go beside its tally. Those from the checkpoint go there too.
type Output struct {
	PGN    io.Writer          // nil for none
	OnGame func(Game, *Tally) // may be nil
}

// Run plays the match. If it ends early with an error, the tally holds the games up to there.
func (m *Match) Run(ctx context.Context, runner Runner, out Output) (*Tally, error) {
	tally := newTally(m)
	count := func(g Game) error {
		tally.add(g)
		if out.OnGame != nil {
			out.OnGame(g, tally)
		}
		if out.PGN == nil {
			return nil
		}
		_, err := io.WriteString(out.PGN, g.Text)
		return fault.Storage.Wrap(err)
	}
	setup := &Setup{Rules: m.Rules, Bots: Makers(m.Bots...), Terms: m.Terms}
	event := fmt.Sprint("Quarrel match, seed ", m.Seed)
	names := m.Names()
	tasks := func(yield func(Task) bool) {
		for job := range m.schedule() {
			task := Task{Setup: setup, Job: job, Count: count}
			if out.PGN != nil {
				task.Format = Heading{Event: event, Round: job.Index + 1, Names: names, Clock: m.Limits.Clock}.PGN
			}
			if !yield(task) {
				return
			}
		}
	}
	return tally, runner.Run(ctx, Plan{Noun: "match", Tasks: tasks, Remaining: tally.remaining})
}

// schedule yields the games in order. In each round, every pairing plays one opening from both seats.
func (m *Match) schedule() iter.Seq[Job] {
	return func(yield func(Job) bool) {
		random := rand.New(rand.NewPCG(m.Seed, 0))
		used := map[uint64]bool{}
		index := 0
		for played := 0; played < m.Games; played += 2 {
			opening := m.newOpening(random, used)
			for _, pairing := range m.pairings() {
				for leg := range min(2, m.Games-played) {
					seated := [2]int{pairing[leg], pairing[1-leg]}
					if !yield(Job{Index: index, Bots: seated, Opening: opening, Seed: random.Uint64()}) {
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

// Fingerprint is a hash of words, to tell games or positions apart. It also seeds games, so it must never change.
func Fingerprint(words ...string) uint64 {
	hash := fnv.New64a()
	var text []byte
	for _, word := range words {
		text = append(text, word...)
		text = append(text, ' ')
	}
	hash.Write(text)
	return hash.Sum64()
}
