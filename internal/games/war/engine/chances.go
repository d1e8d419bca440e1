package engine

import "quarrel/internal/game"

// drawBand is the lead that wins half of the games of self-play. Most games with less are drawn.
const drawBand = 330

// Chances is the expected score of the side to move.
func (l Line) Chances() float64 {
	if l.Mate() != 0 {
		return float64(min(max(l.Mate(), 0), 1))
	}
	lead := l.lead()
	// This is the mean of the chance to win and the chance not to lose, which counts a draw as half a point.
	// Whole games bear a lead out more surely than the short ones to which the score is fitted.
	win, noLoss := game.ChancesOf((lead-drawBand)*6/5), game.ChancesOf((lead+drawBand)*6/5)
	return (win + noLoss) / 2
}

// lead is the score without the hunt, which shows the way to a win but makes it no likelier.
// A third of the score always stays, so that the hunt cannot turn a lead into a deficit.
func (l Line) lead() int {
	switch {
	case l.hunt > 0 && l.Score > 0:
		return max(l.Score-l.hunt, l.Score/3)
	case l.hunt < 0 && l.Score < 0:
		return min(l.Score-l.hunt, l.Score/3)
	}
	return l.Score
}
