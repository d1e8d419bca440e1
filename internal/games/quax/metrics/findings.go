package metrics

import (
	"fmt"
	"strconv"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/quax/rules"
)

// Findings words what the games show of tiles and of first stones, and charts it.
func (s Metrics) Findings(games *metrics.Sample, trials []*metrics.Sample) ([]string, []metrics.Chart) {
	tilesFinding, tilesChart := s.tilesAndSwaps(games)
	if len(trials) == 0 || trials[0].Games() == 0 {
		return []string{tilesFinding}, []metrics.Chart{tilesChart}
	}
	stonesFinding, stonesChart := s.firstStones(trials)
	return []string{tilesFinding, stonesFinding}, []metrics.Chart{stonesChart, tilesChart}
}

func (s Metrics) tilesAndSwaps(games *metrics.Sample) (finding string, chart metrics.Chart) {
	ofMoves := metrics.Share("Moves that are tiles", games.Ratio(tiles, placed))
	ofGames := metrics.Share("Games with a tile", games.Rate(tiled, metrics.Games))
	ofWins := metrics.Share("Wins that need a tile", games.Rate(wonByTile, metrics.Games))
	chart = metrics.Chart{
		Title:    "Tiles and swaps",
		Note:     "A win needs a tile if the winner's stones alone do not join its edges.",
		Form:     metrics.Intervals,
		Figures:  []metrics.Figure{ofMoves, ofGames, ofWins},
		Compared: true,
	}
	if s.Set.PieRule {
		chart.Figures = append(chart.Figures, metrics.Share("Games with a swap", games.Rate(swapped, metrics.Games)))
	}
	return fmt.Sprintf("Tiles are %s of the moves, and %s of the wins need one.", ofMoves, ofWins), chart
}

func (s Metrics) firstStones(trials []*metrics.Sample) (finding string, chart metrics.Chart) {
	chart = metrics.Chart{
		Title: "Which first stone to swap",
		Note: "Black's score after each first stone, if it is not swapped. Mirror images are pooled. " +
			"Swap where it is above 50%. A figure is bold where it clearly differs from 50%. " +
			metrics.ManyComparisons,
		Form: metrics.ScoreMap,
	}
	// Mirror images share their games, so they are tested as one.
	scores := game.Map(trials, func(trial *metrics.Sample) metrics.Figure {
		return metrics.AgainstEven(metrics.Share("", trial.Score(metrics.Points)))
	})
	metrics.MarkClear(scores)
	for file := range s.Set.Size {
		chart.Columns = append(chart.Columns, string(rune('a'+file)))
	}
	var forBlack, forWhite int
	for rank := s.Set.Size - 1; rank >= 0; rank-- {
		chart.Rows = append(chart.Rows, strconv.Itoa(rank+1))
		for file := range s.Set.Size {
			score := scores[s.trialOf(file, rank)]
			score.Label = rules.PointAt(file, rank).String()
			chart.Figures = append(chart.Figures, score)
			if score.Clear && score.Value > 0.5 {
				forBlack++
			} else if score.Clear {
				forWhite++
			}
		}
	}
	finding = fmt.Sprintf("Of the %d first stones, %d clearly favor Black and %d clearly favor White.",
		len(chart.Figures), forBlack, forWhite)
	return finding, chart
}

// Inspect warns of rules that are valid but probably not meant.
func (s Metrics) Inspect() metrics.Inspection {
	if s.Set.PieRule {
		return metrics.Inspection{}
	}
	warning := metrics.Remark{Key: "pie_rule", Text: "Without the pie rule, Black wins with the best play."}
	return metrics.Inspection{Warnings: []metrics.Remark{warning}}
}
