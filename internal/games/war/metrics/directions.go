package metrics

import (
	"fmt"

	"quarrel/internal/game/metrics"
	"quarrel/internal/games/war/rules"
)

// direction holds the names of the counts of one direction.
type direction struct{ title, turns, moves, attacks string }

var (
	straight = direction{"Straight", "straight turns", "straight moves", "straight attacks"}
	diagonal = direction{"Diagonal", "diagonal turns", "diagonal moves", "diagonal attacks"}
	leaping  = direction{"Leaping", "leaping turns", "leaping moves", "leaping attacks"}

	directions = []direction{straight, diagonal, leaping}
)

// alongLines counts the turns that are straight or diagonal.
const alongLines = "turns along lines"

func directionOf(m rules.Move) *direction {
	files, ranks := m.To().File()-m.From().File(), m.To().Rank()-m.From().Rank()
	switch {
	case files == 0 || ranks == 0:
		return &straight
	case files == ranks || files == -ranks:
		return &diagonal
	}
	return &leaping
}

// countDirection counts a move that is no dig.
func countDirection(counts map[string]float64, m rules.Move) {
	d := directionOf(m)
	counts[d.turns]++
	if d != &leaping {
		counts[alongLines]++
	}
	if m.Action() == rules.Attack {
		counts[d.attacks]++
	} else {
		counts[d.moves]++
	}
}

var diagonalShare = metrics.Gauge{
	Key:    "diagonal_share",
	Counts: []string{diagonal.turns, alongLines},
	Measure: func(games *metrics.Sample) metrics.Figure {
		return metrics.Share("Diagonal play", games.Ratio(diagonal.turns, alongLines))
	},
}

func ofAllTurns(games *metrics.Sample, label, count string) metrics.Figure {
	return metrics.Share(label, games.Ratio(count, "turns"))
}

func directionsFinding(games *metrics.Sample) string {
	return fmt.Sprintf("Of all turns, %s are straight and %s diagonal.",
		ofAllTurns(games, "", straight.turns), ofAllTurns(games, "", diagonal.turns))
}

func (s *Metrics) directionsChart(games *metrics.Sample) metrics.Chart {
	chart := metrics.Chart{
		Title:    "Straight and diagonal play",
		Note:     "Shares of all turns. An even mix is one of the game's design goals.",
		Form:     metrics.Table,
		Columns:  []string{"Moves", "Attacks", "Both"},
		Compared: true,
	}
	if s.anyFielded(digs) {
		chart.Note += " The other turns are digs."
	}
	leaps := func(k *rules.Kind) bool { return k.Move.Lines == rules.Knight || k.Attack.Lines == rules.Knight }
	for _, d := range directions {
		if d == leaping && !s.anyFielded(leaps) {
			continue
		}
		chart.Rows = append(chart.Rows, d.title)
		chart.Figures = append(chart.Figures,
			ofAllTurns(games, d.title+" moves", d.moves),
			ofAllTurns(games, d.title+" attacks", d.attacks),
			ofAllTurns(games, d.title+" turns", d.turns))
	}
	return chart
}
