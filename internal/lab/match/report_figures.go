package match

import (
	"fmt"
	"strings"

	"quarrel/internal/game/metrics"
	"quarrel/internal/stats"
)

// Standing says in a few words how the first bot does so far.
func (r Report) Standing() string {
	standing := r.describe(r.Bots[0].Results)
	if r.SPRT != nil {
		standing += " LLR " + r.SPRT.writeLLR()
	}
	return standing
}

func (t *SPRTReport) writeLLR() string { return stats.Fixed(t.LLR, 2) }

// String writes the score as if no game were a repeat.
func (r Results) String() string { return Report{Games: 1, DistinctGames: 1}.describe(r) }

// describe writes a score with the games behind it.
func (r Report) describe(results Results) string {
	if results.Games() == 0 {
		return "-"
	}
	return fmt.Sprintf("%s (+%d =%d -%d)", r.percent(results), results.Wins, results.Draws, results.Losses)
}

// percent writes a score with the digits that its interval supports, although that interval is not shown.
func (r Report) percent(results Results) string {
	if results.Games() == 0 {
		return "-"
	}
	games := float64(results.Games())
	size := games * float64(r.DistinctGames) / float64(r.Games)
	return metrics.Share("", stats.Score(results.Score(), float64(results.Draws)/games, size)).WriteValue()
}

func describeElo(elo stats.Estimate) string {
	switch {
	case elo.Low == nil && elo.High == nil:
		return "too few pairs for an interval"
	case elo.High == nil:
		return fmt.Sprintf("Elo no lower than %s, with no upper bound yet", signed(*elo.Low, 0))
	case elo.Low == nil:
		return fmt.Sprintf("Elo no higher than %s, with no lower bound yet", signed(*elo.High, 0))
	}
	low, high := *elo.Low, *elo.High
	decimals := stats.Interval{Low: low, High: high}.Decimals()
	return fmt.Sprintf("Elo %s ± %s (%s to %s)",
		signed(elo.Value, decimals), stats.Fixed((high-low)/2, decimals), signed(low, decimals), signed(high, decimals))
}

// signed writes a number with its sign, unless it rounds to 0.
func signed(value float64, decimals int) string {
	text := stats.Fixed(value, decimals)
	if value > 0 && strings.Trim(text, "0.") != "" {
		return "+" + text
	}
	return text
}

// notes says where the Elo rests on fewer games than the score does.
func (p PairingReport) notes() (notes []string) {
	if p.UnpairedGames > 0 {
		notes = append(notes, "The number of games is odd, so the last is left out of the Elo, which counts pairs.")
	}
	if p.RepeatedPairs > 0 {
		const note = "Repeated pairs count in the Elo, but do not narrow its interval: %d of the %d."
		notes = append(notes, fmt.Sprintf(note, p.RepeatedPairs, p.Pairs.Count()))
	}
	return notes
}
