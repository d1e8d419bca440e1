package review_test

import (
	"flag"
	"fmt"
	"testing"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/play/review"
)

// BenchmarkReview reviews 100 plies between weak bots, whose moves are the slowest to judge: the engine shares few.
func BenchmarkReview(b *testing.B) {
	for _, g := range []game.Game{war.Game{}, quax.Game{}} {
		states := gametest.RandomGame(b, gametest.Standard(b, g), 1, 100)
		b.Run(g.ID(), func(b *testing.B) {
			for b.Loop() {
				reviewOf(b, states[100], 2)
			}
		})
	}
}

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed of the games that the benchmarks review")
	showWhy   = flag.Bool("why", false, "print the reason of each mistake")
)

// levelGame has two levels play, for up to 100 plies.
func levelGame(b *testing.B, g game.Game, levels [2]int, seed uint64) game.State {
	b.Helper()
	s := gametest.Standard(b, g).Start()
	var players [2]game.Bot
	for seat, level := range levels {
		spec, err := bot.Parse(g, fmt.Sprint("level:", level))
		if err != nil {
			b.Fatal(err)
		}
		players[seat] = spec.New(s.Rules(), 2*seed+uint64(seat))
		defer game.Release(players[seat])
	}
	for ply := 0; ply < 100 && !s.Outcome().Over(); ply++ {
		found, err := players[game.SeatToMove(s)].Search(b.Context(), s, game.Limits{}, game.NoProgress)
		if err != nil {
			b.Fatal(err)
		}
		s = gametest.Play(b, s, found.Move())
	}
	return s
}

// BenchmarkLessons reviews a game for each pairing of levels 1 to 5. It counts the mistakes and blunders, and the share
// of them whose reason has no lesson.
func BenchmarkLessons(b *testing.B) {
	for _, g := range []game.Game{war.Game{}, quax.Game{}} {
		b.Run(g.ID(), func(b *testing.B) {
			var mistakes, without float64
			for seed := *firstSeed; b.Loop(); seed += 25 {
				for i := range 25 {
					final := levelGame(b, g, [2]int{1 + i/5, 1 + i%5}, seed+uint64(i))
					for _, ply := range reviewOf(b, final, 2).Plies {
						if ply.Verdict != review.Mistake && ply.Verdict != review.Blunder {
							continue
						}
						mistakes++
						if ply.Theme == game.NoTheme {
							without++
						}
						if *showWhy {
							fmt.Printf("%s: %s %s. %s %s.\n", ply.Theme, ply.Move, ply.Why, ply.Best, ply.Better)
						}
					}
				}
			}
			b.ReportMetric(mistakes, "mistakes")
			b.ReportMetric(100*without/mistakes, "%-without-lesson")
		})
	}
}

// BenchmarkAccuracy has some levels play themselves, and reports the mean accuracy of both sides.
func BenchmarkAccuracy(b *testing.B) {
	for _, g := range []game.Game{war.Game{}, quax.Game{}} {
		for _, level := range []int{1, 3, 5, 8} {
			b.Run(fmt.Sprint(g.ID(), "/level-", level), func(b *testing.B) {
				var sum, sides float64
				for seed := *firstSeed; b.Loop(); seed++ {
					for _, side := range reviewOf(b, levelGame(b, g, [2]int{level, level}, seed), 2).Sides {
						sum += *side.Accuracy
						sides++
					}
				}
				b.ReportMetric(100*sum/sides, "%-accuracy")
			})
		}
	}
}
