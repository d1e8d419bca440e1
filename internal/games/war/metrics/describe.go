package metrics

import (
	"fmt"
	"slices"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/game/rulefile"
	"quarrel/internal/games/war/manual"
	"quarrel/internal/games/war/rules"
)

// Describe states the board, the settings, and each kind of piece that the armies have.
func (s *Metrics) Describe() []string {
	sentences := []string{fmt.Sprintf("The board is %s.", sizeOf(s.start))}
	for _, ground := range groundWords[:len(groundWords)-1] {
		var tiles rules.Set
		for t := range s.start.Tiles().All() {
			if s.set.MarkAt(t) == ground.mark {
				tiles = tiles.Or(rules.Only(t))
			}
		}
		if tiles.Any() {
			sentences = append(sentences, fmt.Sprintf("There is %s on %s.", ground.words, listTiles(tiles)))
		}
	}
	settings := slices.DeleteFunc(s.set.Form().Keys(), func(key rulefile.Key) bool { return key.Name == "pieces" })
	return slices.Concat(sentences, metrics.DescribeKeys(settings), game.Map(s.fielded, s.describeKind))
}

func (s *Metrics) describeKind(k *rules.Kind) string {
	counts := fieldedBy(s.set, k.Name)
	number := fmt.Sprintf("%d for Black and %d for White", counts[game.Black], counts[game.White])
	if counts[game.Black] == counts[game.White] {
		number = fmt.Sprint(counts[game.Black], " a side")
	}
	return fmt.Sprintf("%s, %s: %s", k.Title(), number, strings.Join(manual.Facts(s.set, k), " "))
}
