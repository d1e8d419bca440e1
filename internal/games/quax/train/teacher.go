package train

import (
	"math"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

// DataLine is what is needed of a line of a match's training data.
type DataLine struct {
	Game     int                `json:"game"`
	Position string             `json:"position"`
	Move     string             `json:"move"`
	Policy   map[string]float64 `json:"policy"`
	Score    *int               `json:"score"`
}

// GameOf turns the lines of one game of a match into lessons, so that a new network can start from what another bot
// knows. It leaves out the plies that the pie rule bears on.
func GameOf(lines []DataLine) (g Game, err error) {
	for _, line := range lines {
		p, err := (&rules.RuleSet{PieRule: true}).ParsePosition(line.Position)
		if err != nil {
			return g, err
		}
		if p.Pie() == rules.PieOpen {
			continue
		}
		if line.Score == nil {
			return g, fault.Invalid.Errorf("its bot gives no scores")
		}
		if g.Start == "" {
			g.Size, g.Start, g.PieRule = p.Size, line.Position, p.Pie() == rules.PieSwapped
		}
		shares := map[string]int64{}
		for move, share := range line.Policy {
			shares[move] = int64(math.Round(share * wholePolicy))
		}
		lesson, err := lessonOf(&p, game.ChancesOf(*line.Score), shares)
		if err != nil {
			return g, err
		}
		m, err := p.ParseMove(line.Move)
		if err != nil {
			return g, err
		}
		g.Moves, g.Lessons = append(g.Moves, m), append(g.Lessons, lesson)
	}
	return g, nil
}
