package practice

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/stats"
	"quarrel/internal/store"
)

// Progress is how the user is getting on in one game.
type Progress struct {
	// Rating comes from the games against the levels, and PuzzleRating from first tries.
	Rating       Rating `json:"rating"`
	PuzzleRating Rating `json:"puzzleRating"`
	// Levels holds the levels' ratings, from level 1.
	Levels []int `json:"levels"`
	// Accuracy has a point for each game that was reviewed, in percent.
	Accuracy []Point `json:"accuracy"`
	// Weaknesses counts the mistakes of the last reviewed games, the commonest theme first.
	Weaknesses []Weakness `json:"weaknesses"`
	// Unreviewed holds the IDs of those of the last games that have no review yet.
	Unreviewed []string `json:"unreviewed"`
	Solved     int      `json:"solved"`  // puzzles, at the first try
	Due        int      `json:"due"`     // exercises that have come back
	Waiting    int      `json:"waiting"` // and those that will
}

// Rating is a rating with its history.
type Rating struct {
	Now int `json:"now"`
	// Margin is half the width of its 95% interval.
	Margin int `json:"margin"`
	// Results is the number of games or puzzles, of which Points has the last.
	Results int     `json:"results"`
	Points  []Point `json:"points"`
}

// Point is a figure at one time.
type Point struct {
	AtMS  int64  `json:"atMs"`
	Value int    `json:"value"`
	Game  string `json:"game,omitempty"` // the ID of the game that gave it
}

// Weakness is a theme of the user's mistakes.
type Weakness struct {
	Theme    game.Theme `json:"theme"`
	Mistakes int        `json:"mistakes"`
	Puzzles  int        `json:"puzzles"`
}

const (
	mostPoints  = 200
	recentGames = 20
)

// Glicko's settings. A newcomer is taken to be about as strong as level 3, but could be far from that.
var newcomer = stats.Glicko{Rating: 800, Deviation: 350, Volatility: 0.09}

const tau, leastDeviation, opponentDeviation = 0.75, 45, 60

// result is a game or a puzzle against a known rating.
type result struct {
	Point
	opponent int
	score    float64
}

// rate works a rating out afresh from all results, so that none can ever count twice.
func rate(results []result) Rating {
	current := newcomer
	points := []Point{}
	for _, r := range results {
		opponent := stats.Glicko{Rating: float64(r.opponent), Deviation: opponentDeviation}
		current = current.After(tau, stats.Bout{Opponent: opponent, Score: r.score})
		current.Deviation = max(current.Deviation, leastDeviation)
		r.Value = int(math.Round(current.Rating))
		points = append(points, r.Point)
	}
	return Rating{
		Now: int(math.Round(current.Rating)), Margin: int(math.Round(2 * current.Deviation)),
		Results: len(results), Points: last(points, mostPoints),
	}
}

func last[T any](all []T, most int) []T { return all[max(len(all)-most, 0):] }

func puzzleRating(tries []store.FirstTry) Rating {
	return rate(game.Map(tries, func(try store.FirstTry) result {
		r := result{Point: Point{AtMS: try.At.UnixMilli()}, opponent: try.Rating}
		if try.Solved {
			r.score = 1
		}
		return r
	}))
}

func gameRating(games []store.OwnGame, levels []int) Rating {
	ratings := map[string]int{}
	for i, rating := range levels {
		ratings[fmt.Sprint("level:", i+1)] = rating
	}
	scores := map[store.Score]float64{store.Won: 1, store.Drawn: 0.5}
	var results []result
	for _, g := range games {
		if rating, isLevel := ratings[g.Opponent]; isLevel {
			results = append(results, result{Point{AtMS: g.Ended.UnixMilli(), Game: g.ID}, rating, scores[g.Score]})
		}
	}
	return rate(results)
}

func (t Trainer) levels() []int {
	for _, kind := range t.game.Bots() {
		if kind.Ratings != nil {
			return kind.Ratings
		}
	}
	return []int{}
}

// Progress sums up the user's games and practice.
func (t Trainer) Progress(ctx context.Context) (Progress, error) {
	games, err := t.store.OwnGames(ctx, t.game.ID())
	if err != nil {
		return Progress{}, err
	}
	tries, err := t.store.FirstTries(ctx, t.game.ID())
	if err != nil {
		return Progress{}, err
	}
	repetitions, err := t.store.Repetitions(ctx, t.game.ID())
	if err != nil {
		return Progress{}, err
	}
	p := Progress{
		Rating: gameRating(games, t.levels()), PuzzleRating: puzzleRating(tries), Levels: t.levels(),
		Accuracy: accuracies(games), Weaknesses: t.weaknesses(games), Unreviewed: []string{},
		Due: len(t.due(repetitions, "")),
	}
	p.Waiting = len(slices.DeleteFunc(repetitions, t.isDue))
	p.Solved = len(slices.DeleteFunc(tries, func(try store.FirstTry) bool { return !try.Solved }))
	for _, g := range last(games, recentGames) {
		if g.Review == nil {
			p.Unreviewed = append(p.Unreviewed, g.ID)
		}
	}
	return p, nil
}

func accuracies(games []store.OwnGame) []Point {
	points := []Point{}
	for _, g := range games {
		if g.Review != nil && g.Review.Accuracy != nil {
			percent := int(math.Round(100 * *g.Review.Accuracy))
			points = append(points, Point{AtMS: g.Ended.UnixMilli(), Value: percent, Game: g.ID})
		}
	}
	return last(points, mostPoints)
}

func (t Trainer) weaknesses(games []store.OwnGame) []Weakness {
	reviewed := slices.DeleteFunc(slices.Clone(games), func(g store.OwnGame) bool { return g.Review == nil })
	counts := map[string]int{}
	for _, g := range last(reviewed, recentGames) {
		for _, theme := range g.Review.Themes {
			counts[theme]++
		}
	}
	found := []Weakness{}
	for _, theme := range t.game.Coach().Themes() {
		if counts[theme.ID] > 0 {
			found = append(found, Weakness{theme, counts[theme.ID], len(t.puzzlesOf(theme.ID))})
		}
	}
	slices.SortStableFunc(found, func(a, b Weakness) int { return cmp.Compare(b.Mistakes, a.Mistakes) })
	return found
}
