package match

import (
	"context"
	"fmt"
	"hash/fnv"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/stats"
)

// Match is a round robin or a gauntlet. For two bots, either is a single pairing.
type Match struct {
	Rules game.Rules
	Bots  []bot.Spec
	Terms
	Games        int // for each pairing
	Seed         uint64
	OpeningPlies int         // below 0 for the game's own choice
	Book         Book        // nil for random openings
	Gauntlet     bool        // the first bot plays each of the others, and those do not meet
	Ladder       Ladder      // nil unless it chooses a gauntlet's opponents. Games is then the number of all games
	SPRT         *stats.SPRT // only for two bots

	// A match that is resumed takes these from its checkpoint.
	format      int
	splitRounds map[int]bool
}

// pairings lists the bots that meet.
func (m *Match) pairings() (pairings [][2]int) {
	for a := range m.Bots {
		for b := a + 1; b < len(m.Bots); b++ {
			if a == 0 || !m.Gauntlet {
				pairings = append(pairings, [2]int{a, b})
			}
		}
	}
	return pairings
}

// Total is the number of games, unless an SPRT ends the match sooner.
func (m *Match) Total() int {
	if m.Ladder != nil {
		return m.Games
	}
	return m.Games * len(m.pairings())
}

// Output says where a match's games go beside its tally. Those from the checkpoint go there too.
type Output struct {
	Files
	OnGame func(Game, *Tally) // may be nil
	// OnResumed is as in a Plan, and is called for each stage.
	OnResumed func()
}

// Run plays the match. If it ends early with an error, the tally holds the games up to there.
func (m *Match) Run(ctx context.Context, runner Runner, out Output) (*Tally, error) {
	tally := newTally(m)
	count := func(g Game) error {
		tally.add(g)
		if out.KeepsSearches() && !g.HasSearches() {
			tally.withoutSearches++
		}
		if out.OnGame != nil {
			out.OnGame(g, tally)
		}
		return out.Write(g)
	}
	setup := &Setup{Rules: m.Rules, Bots: Makers(m.Bots...), Terms: m.Terms, KeepSearches: out.KeepsSearches()}
	heading := Heading{
		Event: fmt.Sprint("Quarrel match, seed ", m.Seed), Names: m.Names(), FromBook: m.Book != nil,
	}
	if !m.FirstBotOnly {
		heading.Clock = m.Limits.Clock
	}
	for stage := range m.stages(tally) {
		tasks := func(yield func(Task) bool) {
			for job := range stage.jobs {
				if !yield(out.Formatted(Task{Setup: setup, Job: job, Count: count}, heading)) {
					return
				}
			}
		}
		plan := Plan{Noun: "match", Tasks: tasks, Remaining: func() int { return tally.remaining(stage.end) }}
		plan.OnResumed = out.OnResumed
		if stage.end < m.Total() {
			plan.Stage = stage.end - tally.games
		}
		if err := runner.Run(ctx, plan); err != nil {
			return tally, err
		}
	}
	return tally, out.Finish()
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
