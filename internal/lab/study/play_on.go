package study

import (
	"fmt"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/match"
	"quarrel/internal/text/spelling"
)

// playOn is the series in which a stronger bot plays both sides of a drawn game, from its last loss of a piece.
// Its games depend on the results of others, so they come after the schedule, and have a checkpoint of their own.
type playOn struct {
	*series
	draws  []drawnGame
	byKind map[metrics.DrawKind]*metrics.Sample
	// complete says that no more draws will come.
	complete bool
}

type drawnGame struct {
	kind  metrics.DrawKind
	moves []string // up to where the stronger bot takes over
}

func (s *Study) planPlayOn() {
	v, edition := s.variants[0], s.edition()
	stronger, canBeStronger := s.bots[0].Times(edition.playOnFactor)
	isPlain := s.design.Plain || s.design.Sweep != ""
	if isPlain || edition.mostPlayedOn == 0 || !canBeStronger || v.metrics.DrawKinds() == nil {
		return
	}
	trial := metrics.Trial{Name: "draw played on", Share: edition.playedOnShare}
	games := &series{Trial: trial, variant: v, setup: s.newSetup(v.rules, stronger), tally: newTally()}
	s.playOn = &playOn{series: games, byKind: map[metrics.DrawKind]*metrics.Sample{}}
}

// mostGames is how many it may play after some rounds. It accepts nil.
func (p *playOn) mostGames(rounds int) int {
	if p == nil {
		return 0
	}
	most := p.variant.study.edition().mostPlayedOn
	if p.complete {
		most = len(p.draws)
	}
	return min(p.gamesIn(rounds), most)
}

// offer keeps an ordinary game if it is one of the first draws.
func (p *playOn) offer(g match.Game) error {
	kind, isDraw := p.variant.kindOfDraw(g)
	if !isDraw || len(p.draws) == p.variant.study.edition().mostPlayedOn {
		return nil
	}
	state, err := g.Replay(p.variant.rules)
	if err != nil {
		return err
	}
	plies := g.Plies()
	for ; plies > len(g.Opening) && (plies == g.Plies() || !followsALoss(state)); plies-- {
		state = state.Previous()
	}
	p.draws = append(p.draws, drawnGame{kind, slices.Clone(g.AllMoves()[:plies])})
	return nil
}

func followsALoss(s game.State) bool {
	counter, counts := s.(game.QuietCounter)
	return counts && counter.QuietPlies() == 0
}

// plan has a task for each draw that has been kept.
func (p *playOn) plan(r Runner, files *gameFiles) match.Plan {
	s := p.variant.study
	tasks := func(yield func(match.Task) bool) {
		for number, draw := range p.draws {
			e := scheduled{series: p.series, number: number}
			job := match.Job{Index: number, Opening: draw.moves, Seed: e.random(s.design.Seed).Uint64()}
			if !yield(r.task(s, files, e, job)) {
				return
			}
		}
	}
	remaining := func() int {
		wanted := p.mostGames(s.last.round) - p.played()
		s.finished = p.complete && wanted <= 0
		if r.savedOnly {
			return 0
		}
		return wanted
	}
	return match.Plan{Noun: "study", Tasks: tasks, Remaining: remaining, Stage: len(p.draws)}
}

// count notes by its kind whether a draw was decided after all.
func (p *playOn) count(number int, g match.Game) {
	kind := p.draws[number].kind
	if p.byKind[kind] == nil {
		p.byKind[kind] = new(metrics.Sample)
	}
	p.byKind[kind].Add(metrics.Observation{Counts: map[string]float64{decided: g.Observation.Counts[decided]}}, 0)
}

func (p *playOn) finding() string {
	won := metrics.Share("", p.sample.Rate(decided, metrics.Games))
	verdict := "Those draws were the bot's doing, or chance"
	switch {
	case p.distinct() < metrics.FewGames:
		verdict = "Those are too few to tell how much is the bot's doing"
	case won.High < 0.5:
		verdict += ". The others seem to come from the rules"
	case won.Low > 0.5:
		verdict = "So most draws are the bot's doing, or chance, and are not forced by the rules"
	}
	const finding = "A bot with %g times the effort played on %s from the last loss of a piece, " +
		"and %s were then won. %s."
	return fmt.Sprintf(finding,
		p.variant.study.edition().playOnFactor, spelling.Counted(p.played(), "drawn game"), won, verdict)
}

func (p *playOn) chart() metrics.Chart {
	chart := metrics.Chart{
		Title: "Draws that a stronger bot wins",
		Note: fmt.Sprintf("The share of each kind that either side won, when %s took over both from the last loss "+
			"of a piece. A still stronger bot might win more.", p.setup.Bots[0]),
		Form: metrics.Intervals,
	}
	for _, kind := range p.variant.metrics.DrawKinds() {
		if games := p.byKind[kind]; games != nil {
			share := metrics.Share(metrics.Capitalized(kind.Name), games.Rate(decided, metrics.Games))
			chart.Figures = append(chart.Figures, share)
		}
	}
	return chart
}
