package match

import (
	"context"
	"fmt"
	"hash/fnv"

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

	// A match that is resumed takes these from its checkpoint.
	format      int
	splitRounds map[int]bool
}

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
	PGN    *PGNFile           // nil for none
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
		return out.PGN.add(g.Text)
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
	err := runner.Run(ctx, Plan{Noun: "match", Tasks: tasks, Remaining: tally.remaining})
	if err == nil && out.PGN != nil {
		err = out.PGN.finish()
	}
	return tally, err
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
