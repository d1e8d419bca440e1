package library

import (
	"context"
	"fmt"

	"quarrel/internal/game"
	"quarrel/internal/store"
)

// Standing is the user's record in one game.
type Standing struct {
	Game      string        `json:"game"`
	Levels    []store.Tally `json:"levels"` // from level 1 up
	Suggested int           `json:"suggested"`
}

// tooHard is by how many games the user must trail a level for the one below it to be suggested.
const tooHard = 3

// Standings returns the user's record in each game.
func (l Library) Standings(ctx context.Context) (standings []Standing, err error) {
	for _, g := range l.Games {
		tallies, err := l.Store.Tallies(ctx, g.ID())
		if err != nil {
			return nil, err
		}
		standing := Standing{Game: g.ID()}
		for level := 1; level <= game.Levels; level++ {
			standing.Levels = append(standing.Levels, tallies[fmt.Sprint("level:", level)])
		}
		standing.Suggested = suggest(standing.Levels)
		standings = append(standings, standing)
	}
	return standings, nil
}

// suggest picks the level above the highest one that the user leads against.
func suggest(levels []store.Tally) int {
	next := 1
	for i, tally := range levels {
		if tally.Won > tally.Lost {
			next = min(i+2, len(levels))
		}
	}
	if tally := levels[next-1]; next > 1 && tally.Lost-tally.Won >= tooHard {
		return next - 1
	}
	return next
}
