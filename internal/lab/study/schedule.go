package study

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/match"
)

// series is the games of one kind under one rule set.
type series struct {
	metrics.Trial
	variant *variant
	place   int    // of that variant
	bots    [2]int // where they differ, they take turns at the seats, and the first one's score is wanted

	played       int
	repeatedLast int // games in a row that were not new
	seen         map[uint64]bool
	sample       metrics.Sample // of the distinct games
	lengths      map[int]int
}

// task is one game of a series.
type task struct {
	series *series
	number int // within it
	job    match.Job
	// round is the number of ordinary games that each rule set has with it, and closes marks that round's last task.
	round  int
	closes bool
}

func (s *series) due(rounds int) int { return int(float64(rounds)*s.Share + 1e-9) }

// total is the number of games that a study plays at most.
func (s *Study) total() (games int) {
	for _, v := range s.variants {
		for _, series := range v.allSeries() {
			games += series.due(s.extent.Games)
		}
	}
	return games
}

// schedule yields games without end, in rounds, so that all series advance together and a longer study begins as a shorter one.
func (s *Study) schedule() iter.Seq[task] {
	return func(yield func(task) bool) {
		for round, index := 1, 0; ; round++ {
			var tasks []task
			for _, v := range s.variants {
				for _, series := range v.allSeries() {
					for number := series.due(round - 1); number < series.due(round); number++ {
						tasks = append(tasks, task{series: series, number: number, round: round, job: series.job(s.design.Seed, number, index)})
						index++
					}
				}
			}
			tasks[len(tasks)-1].closes = true
			for _, t := range tasks {
				if !yield(t) {
					return
				}
			}
		}
	}
}

// openingTries bounds the search for an opening that is also legal from a special start.
const openingTries = 50

// job gives every series of every rule set chances of its own.
func (s *series) job(seed uint64, number, index int) match.Job {
	random := rand.New(rand.NewPCG(seed, match.Fingerprint(fmt.Sprint(s.place, " ", s.Name, " ", number))))
	rules := s.variant.rules
	job := match.Job{Index: index, Bots: [2]int{s.bots[number%2], s.bots[1-number%2]}, Seed: random.Uint64()}
	start := rules.Start()
	if len(s.Starts) > 0 {
		job.Start = s.Starts[number%len(s.Starts)].Position
		start, _ = rules.SetUp(job.Start) // A scholar's positions are valid.
	}
	for try := 0; s.Varied && try < openingTries; try++ {
		_, moves := game.History(rules.Opening(random, s.variant.scholar.OpeningPlies()))
		if _, err := game.PlayAll(start, moves); err == nil {
			job.Opening = moves
			break
		}
	}
	return job
}

// played is a game with all that is counted of it. It holds no states, since thousands may wait for their turn.
type played struct {
	task
	result      match.Result
	observation metrics.Observation
}

// The counts that the lab adds to a scholar's.
const (
	blackPoints     = "black's points"
	firstSeatPoints = "first seat's points"
	seatsChanged    = "seats changed"
	plies           = "plies"
	choices         = "choices"
	leadChanges     = "lead changes"
	decided         = "decided"
	comebacks       = "comebacks"
	endedBy         = "ended: "
)

func observe(t task, result match.Result) (played, error) {
	final, err := result.Replay(t.series.variant.rules)
	if err != nil {
		return played{}, fmt.Errorf("game %d: %w", result.Index+1, err)
	}
	o := t.series.variant.scholar.Observe(final)
	counts, leads := o.Counts, slices.Compact(o.Leads)
	winner, won := result.Outcome.Winner()
	pointsOf := func(c game.Color) float64 {
		if !won {
			return 0.5
		}
		return float64(1 ^ winner ^ c)
	}
	subject := game.Black
	if s := t.series; len(s.Starts) > 0 {
		subject = s.Starts[t.number%len(s.Starts)].Subject
	} else if s.bots[0] != s.bots[1] {
		subject = game.ColorOf(final, game.Seat(t.number%2))
	}
	counts[metrics.Points], counts[blackPoints], counts[firstSeatPoints] = pointsOf(subject), pointsOf(game.Black), pointsOf(game.ColorOf(final, game.First))
	counts[leadChanges], counts[endedBy+result.Outcome.Reason] = float64(max(len(leads)-1, 0)), 1
	if !won {
		counts[metrics.Draws] = 1
	} else if counts[decided] = 1; slices.Contains(leads, winner.Other()) {
		counts[comebacks] = 1
	}
	counts[seatsChanged] = float64(final.Seat(game.Black))
	for s := final.Previous(); s != nil; s = s.Previous() {
		counts[plies]++
		counts[choices] += float64(s.Perft(context.Background(), 1))
	}
	return played{task: t, result: result, observation: o}, nil
}

// count adds a game, unless it repeats an earlier one, which is no new evidence.
func (s *series) count(p played) (repeated bool) {
	s.played++
	key := match.Fingerprint(slices.Concat([]string{p.job.Start, fmt.Sprint(p.job.Bots)}, p.job.Opening, p.result.Moves)...)
	s.repeatedLast++
	if repeated = s.seen[key]; !repeated {
		s.seen[key], s.repeatedLast = true, 0
		s.lengths[int(p.observation.Counts[plies])]++
		s.sample.Add(p.observation, p.observation.Counts[blackPoints])
	}
	return repeated
}
