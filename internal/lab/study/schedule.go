package study

import (
	"fmt"
	"iter"
	"math/rand/v2"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/match"
)

// series is the games of one kind under one rule set.
type series struct {
	metrics.Trial
	variant *variant
	setup   *match.Setup
	// bots holds indexes of the setup's bots. If they differ, they take turns at the seats, and the first one's score
	// is wanted.
	bots [2]int
	tally
}

// planSeries decides which kinds of game are played. A checkpoint is checked against the schedule that follows from
// them, so a change here must apply only from a new edition on.
func (v *variant) planSeries() error {
	edition := v.study.edition()
	newSeries := func(trial metrics.Trial, first, second int) *series {
		return &series{Trial: trial, variant: v, setup: v.setup, bots: [2]int{first, second}, tally: newTally()}
	}
	v.ordinary = newSeries(metrics.Trial{Name: "ordinary", Share: 1, Varied: true}, 0, 0)
	v.planStyles()
	if design := v.study.design; design.Plain || design.Sweep != "" {
		return nil
	}
	strongest := len(v.study.bots) - 1
	if strongest > 0 {
		trial := metrics.Trial{Name: "stronger bot", Share: edition.strongerShare, Varied: true}
		v.stronger = newSeries(trial, strongest, strongest)
	}
	if v.index == 0 {
		for i, factor := range edition.strengthFactors[:strongest] {
			name := fmt.Sprintf("%g times the effort", factor)
			trial := metrics.Trial{Name: name, Share: edition.skillShare, Varied: true}
			v.skill = append(v.skill, newSeries(trial, i+1, 0))
		}
	}
	for _, trial := range v.metrics.Trials() {
		if len(trial.Starts) == 0 || trial.Since > v.study.design.Edition {
			trial.Share = 0
		}
		series := newSeries(trial, 0, 0)
		if trial.Rules != "" {
			rules, err := v.rules.Game().ParseRules(trial.Rules)
			if err != nil {
				return err
			}
			// Trained weights hold only for the study's own rules.
			series.setup = v.study.newSetup(rules, v.study.bots[0].Untrained())
		}
		v.trials = append(v.trials, series)
	}
	return nil
}

// gamesIn is the number of games that the series has after some rounds.
func (s *series) gamesIn(rounds int) int {
	const roundingError = 1e-9
	return int(float64(rounds)*s.Share + roundingError)
}

// gamesIn is the number of games that the whole study has after some rounds.
func (s *Study) gamesIn(rounds int) (games int) {
	for _, v := range s.variants {
		for _, series := range v.allSeries() {
			games += series.gamesIn(rounds)
		}
	}
	return games
}

// scheduled is one game of the schedule.
type scheduled struct {
	series *series
	number int // within the series, from 0
	// round counts from 1. Each has one ordinary game for each rule set, and the other series' shares.
	round     int
	endsRound bool
}

// isPlayedOn reports whether the game goes on from a draw, and so is in no round.
func (e scheduled) isPlayedOn() bool { return e.round == 0 }

// schedule yields games without end, round by round. All series thus advance together, and a longer study begins
// with the games of a shorter one.
func (s *Study) schedule() iter.Seq[scheduled] {
	return func(yield func(scheduled) bool) {
		for round := 1; ; round++ {
			for _, e := range s.gamesOf(round) {
				if !yield(e) {
					return
				}
			}
		}
	}
}

func (s *Study) gamesOf(round int) (games []scheduled) {
	for _, v := range s.variants {
		for _, series := range v.allSeries() {
			for number := series.gamesIn(round - 1); number < series.gamesIn(round); number++ {
				games = append(games, scheduled{series: series, number: number, round: round})
			}
		}
	}
	games[len(games)-1].endsRound = true
	return games
}

// specialStart returns the position from which the game starts, if its series has its own.
func (e scheduled) specialStart() (start metrics.Start, special bool) {
	starts := e.series.Starts
	if len(starts) == 0 {
		return metrics.Start{}, false
	}
	return starts[e.number%len(starts)], true
}

// random gives each game random numbers of its own, so that no series changes another's games.
func (e scheduled) random(seed uint64) *rand.Rand {
	stream := match.Fingerprint(fmt.Sprint(e.series.variant.index, " ", e.series.Name, " ", e.number))
	return rand.New(rand.NewPCG(seed, stream))
}

func (e scheduled) job(seed uint64, index int) match.Job {
	s := e.series
	random := e.random(seed)
	leg := e.number % 2
	start, _ := e.specialStart()
	job := match.Job{Index: index, Bots: [2]int{s.bots[leg], s.bots[1-leg]}, Start: start.Position}
	job.Seed = random.Uint64()
	if s.Varied {
		job.Opening = s.opening(random, job.Start)
	}
	return job
}

// openingTries bounds the search for an opening that is also legal from a special start.
const openingTries = 50

// opening chooses moves that are legal from a position, or from the rules' own start if that is empty.
func (s *series) opening(random *rand.Rand, position string) []string {
	rules := s.setup.Rules
	choose := func() []string {
		_, moves := game.History(rules.Opening(random, s.variant.metrics.OpeningPlies()))
		return moves
	}
	if position == "" {
		return choose()
	}
	start, _ := rules.SetUp(position) // The positions of a game's own trials are valid.
	for range openingTries {
		moves := choose()
		if _, err := game.PlayAll(start, moves); err == nil {
			return moves
		}
	}
	return nil
}
