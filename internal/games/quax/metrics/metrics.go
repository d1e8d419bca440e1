// Package metrics counts what happens in games of Quax, and says what follows for its rules.
package metrics

import (
	"context"
	"fmt"
	"strconv"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/quax/engine"
	"quarrel/internal/games/quax/rules"
	"quarrel/internal/stats"
)

// Metrics is about one rule set.
type Metrics struct{ Set *rules.RuleSet }

// Who leads is asked of the engine, briefly and at every few plies. The length of a side's shortest way says little.
const (
	askEvery, askPlayouts = 4, 150
	clearChances          = 0.85
)

// Observe counts a game. positions has one more entry than moves.
func (Metrics) Observe(positions []rules.Position, moves []rules.Move) metrics.Observation {
	o := metrics.Observation{Counts: map[string]float64{}}
	for _, m := range moves {
		if m == rules.Swap {
			o.Counts["swapped"] = 1
		} else if o.Counts["placed"]++; m.IsTile() {
			o.Counts["tiles"]++
			o.Counts["tiled"] = 1
		}
	}
	judge := engine.New(engine.Options{Resources: game.DefaultResources}, 1)
	defer judge.Release()
	for ply := askEvery; ply < len(moves); ply += askEvery {
		p := &positions[ply]
		chances := judge.Search(context.Background(), p, moves[:ply], game.Limits{Nodes: askPlayouts}, func(engine.Result) {}).Lines[0].Chances
		if chances >= clearChances {
			o.Leads = append(o.Leads, p.Turn())
		} else if chances <= 1-clearChances {
			o.Leads = append(o.Leads, p.Turn().Other())
		}
	}
	end := &positions[len(moves)]
	if winner, won := end.Winner(); won && !rules.Flood(end.Edges[winner][0], end.Stones(winner), rules.Set{}).Meets(end.Edges[winner][1]) {
		o.Counts["won by tile"] = 1
	}
	return o
}

// half is the side of the quarter of the board that holds one of each set of first stones that are mirror images.
func (s Metrics) half() int { return (s.Set.Size + 1) / 2 }

// Trials plays on from each first stone, as if it were not swapped.
func (s Metrics) Trials() (trials []metrics.Trial) {
	unswappable := *s.Set
	unswappable.PieRule = false
	for i := range s.half() * s.half() {
		p, stone := unswappable.Start(), rules.PointAt(i%s.half(), i/s.half())
		p.Apply(rules.Stone(stone))
		trials = append(trials, metrics.Trial{
			Name: "first stone " + stone.String(), Share: 1 / float64(s.half()*s.half()), Starts: []metrics.Start{{Position: p.String(), Subject: game.Black}},
		})
	}
	return trials
}

// Conclude says what the games show of tiles and of first stones.
func (s Metrics) Conclude(games *metrics.Sample, openings []*metrics.Sample) (findings []string, charts []metrics.Chart) {
	played, decisive := metrics.Share("Moves that are tiles", games.Ratio("tiles", "placed")), metrics.Share("Wins that need a tile", games.Rate("won by tile", metrics.Games))
	tiles := metrics.Chart{
		Title: "Tiles and swaps", Form: metrics.Intervals, Compared: true, Note: "A win needs a tile if the winner's stones alone do not join its edges.",
		Figures: []metrics.Figure{played, metrics.Share("Games with a tile", games.Rate("tiled", metrics.Games)), decisive},
	}
	if s.Set.PieRule {
		tiles.Figures = append(tiles.Figures, metrics.Share("Games with a swap", games.Rate("swapped", metrics.Games)))
	}
	findings = []string{fmt.Sprintf("Tiles are %s of the moves, and %s of the wins need one.", played, decisive)}
	if len(openings) == 0 || openings[0].Games() == 0 {
		return findings, []metrics.Chart{tiles}
	}
	finding, chart := s.firstStones(openings)
	return append(findings, finding), []metrics.Chart{chart, tiles}
}

func (s Metrics) firstStones(openings []*metrics.Sample) (finding string, chart metrics.Chart) {
	chart = metrics.Chart{
		Title: "Which first stone to swap", Form: metrics.ScoreMap,
		Note: "Black's score after each first stone, if it is not swapped. Mirror images are pooled. Swap where it is above 50%. " +
			"A figure is bold where its interval leaves out 50%.",
	}
	last, strong, weak := s.Set.Size-1, 0, 0
	clearly := stats.Holm(game.Map(openings, func(opening *metrics.Sample) float64 {
		_, p := stats.Difference(opening.Score(metrics.Points), stats.Interval{Value: 0.5, Low: 0.5, High: 0.5})
		return p
	}))
	for rank := last; rank >= 0; rank-- {
		chart.Rows, chart.Columns = append(chart.Rows, strconv.Itoa(rank+1)), append(chart.Columns, string(rune('a'+last-rank)))
		for file := range s.Set.Size {
			class := min(rank, last-rank)*s.half() + min(file, last-file)
			score := openings[class].Score(metrics.Points)
			if chart.Figures = append(chart.Figures, metrics.Share(rules.PointAt(file, rank).String(), score)); clearly[class] && score.Value > 0.5 {
				strong++
			} else if clearly[class] {
				weak++
			}
		}
	}
	return fmt.Sprintf("Of the %d first stones, %d clearly favor Black and %d clearly favor White.", len(chart.Figures), strong, weak), chart
}

// Inspect warns of rules that are valid but probably not meant.
func (s Metrics) Inspect() (inspection metrics.Inspection) {
	if !s.Set.PieRule {
		inspection.Warnings = []metrics.Remark{{Key: "pie_rule", Text: "Without the pie rule, Black wins with the best play."}}
	}
	return inspection
}
