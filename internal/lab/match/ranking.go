package match

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/stats"
)

// Rank is a bot's place among three or more.
type Rank struct {
	Rank   int            `json:"rank"`
	Name   string         `json:"name"`
	Rating stats.Estimate `json:"rating"`
	Results
	Score float64 `json:"score"`
}

// ranking fits one rating for each bot to all pairings at once, and lists the best first.
func (t *Tally) ranking() (ranks []Rank) {
	if len(t.bots) < 3 {
		return nil
	}
	meetings := game.Map(t.pairings, func(p pairingTally) stats.Meeting {
		return stats.Meeting{Players: p.bots, Sample: p.sample}
	})
	names := t.match.Names()
	for i, rating := range stats.FitRatings(len(t.bots), meetings) {
		results := t.bots[i].Results
		ranks = append(ranks, Rank{Name: names[i], Rating: rating, Results: results, Score: results.Score()})
	}
	slices.SortStableFunc(ranks, func(a, b Rank) int { return cmp.Compare(b.Rating.Value, a.Rating.Value) })
	for i := range ranks {
		ranks[i].Rank = i + 1
		if i > 0 && ranks[i].Rating.Value == ranks[i-1].Rating.Value {
			ranks[i].Rank = ranks[i-1].Rank
		}
	}
	return ranks
}

func (r Report) writeRanking(w io.Writer) {
	if r.Ranking == nil {
		return
	}
	fmt.Fprintln(w, "\nRank\tBot\tRating\tInterval\tGames\tScore")
	unbounded := false
	for _, rank := range r.Ranking {
		value, interval := describeRating(rank.Rating)
		fmt.Fprintf(w, "%d\t%s\t%s\t%s\t%d\t%s\n",
			rank.Rank, rank.Name, value, interval, rank.Games(), r.percent(rank.Results))
		unbounded = unbounded || rank.Rating.Low == nil || rank.Rating.High == nil
	}
	if !unbounded {
		fmt.Fprintln(w, "\nRatings are in Elo, and their mean is 0.")
		return
	}
	fmt.Fprintln(w, "\nRatings are in Elo, and the mean of those with both bounds is 0.")
	fmt.Fprintln(w, "A bound is missing where one side won every game. That gap counts as if one game had been drawn.")
}

func describeRating(rating stats.Estimate) (value, interval string) {
	switch {
	case rating.Low == nil && rating.High == nil:
		return signed(rating.Value, 0), "no bounds yet"
	case rating.High == nil:
		return signed(rating.Value, 0), signed(*rating.Low, 0) + " or more"
	case rating.Low == nil:
		return signed(rating.Value, 0), signed(*rating.High, 0) + " or less"
	}
	bounds := stats.Interval{Low: *rating.Low, High: *rating.High}
	if bounds.Exact() {
		return "0", "the baseline"
	}
	decimals := bounds.Decimals()
	return signed(rating.Value, decimals), signed(bounds.Low, decimals) + " to " + signed(bounds.High, decimals)
}
