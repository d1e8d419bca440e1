package main

import (
	"context"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/stats"
)

const (
	// Levels 1 to this one each have some pairs of tries at a puzzle.
	highestLevel, pairsPerLevel = 7, 2
	leastRating                 = 300
	// A bot's first move says nothing of the later ones, or of how much a person must see. So each of these adds.
	perLaterMove, perMarkedCell = 100, 15
)

// rate finds the rating at which a level would play the first move half of the time.
func (m *miner) rate(ctx context.Context, s game.State, solution []string, marks []game.Mark) (int, error) {
	var ratings []int
	for _, kind := range m.game.Bots() {
		ratings = append(ratings, kind.Ratings...)
	}
	// The puzzle is rated as a player who wins each time that a level fails.
	trials := make([]stats.Trial, highestLevel)
	for i := range trials {
		trials[i].Opponent = float64(ratings[i])
		for pair := range pairsPerLevel {
			halfPoints := 0
			for try := range 2 {
				move, err := m.levelMove(ctx, s, i+1, m.seed+uint64(100*i+2*pair+try))
				if err != nil {
					return 0, err
				}
				if move != solution[0] {
					halfPoints += 2
				}
			}
			trials[i].Sample.Pairs[halfPoints]++
		}
	}
	rating := max(int(stats.Performance(trials).Value), leastRating) + perLaterMove*(len(solution)/2)
	for _, mark := range marks {
		rating += perMarkedCell * len(mark.Cells)
	}
	return rating, nil
}

func (m *miner) levelMove(ctx context.Context, s game.State, level int, seed uint64) (string, error) {
	player, err := levelBot(s.Rules(), level, seed)
	if err != nil {
		return "", err
	}
	found, err := m.analyzer.Pool.Search(ctx, bot.Request{Bot: player, State: s, Memory: bot.Discard})
	if err != nil {
		return "", err
	}
	return found.Move(), nil
}
