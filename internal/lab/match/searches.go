package match

import (
	"fmt"
	"slices"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/game/selfplay"
)

// summarize keeps what a search has found of its best line.
func summarize(found game.SearchResult, seat game.Seat, took time.Duration) selfplay.Search {
	best := found.Lines[0]
	return selfplay.Search{
		Seat: seat, Score: best.Score, Chances: best.Chances, Mate: best.Mate, Unscored: found.Unscored,
		Depth: found.Depth, Nodes: found.Nodes, Time: took,
	}
}

// scoresOf returns the score of each line's first move, or nil for a single line. It leaves out an illegal move.
func scoresOf(found game.SearchResult, searched game.State) map[string]int {
	if len(found.Lines) == 1 || found.Unscored {
		return nil
	}
	scores := map[string]int{}
	// A program's lower lines may be left over from an earlier depth, so of two lines for a move the higher counts.
	for _, line := range slices.Backward(found.Lines) {
		if after, err := searched.Play(line.Moves[0]); err == nil {
			scores[after.Last().Move] = line.Score
		}
	}
	return scores
}

// comment writes a search as chess programs do in PGN: the score in hundreds, the depth and the time, as in
// "+0.12/9 0.052s". A proven result is "+M5" or "-M4".
func comment(search selfplay.Search) string {
	seconds := fmt.Sprintf("%.3fs", search.Time.Seconds())
	score := fmt.Sprintf("%+.2f", float64(search.Score)/100)
	switch {
	case search.Unscored:
		return seconds
	case search.Mate > 0:
		score = fmt.Sprint("+M", search.Mate)
	case search.Mate < 0:
		score = fmt.Sprint("-M", -search.Mate)
	}
	return fmt.Sprintf("%s/%d %s", score, search.Depth, seconds)
}

// HasSearches reports whether the game's searches were kept.
func (r Result) HasSearches() bool { return len(r.Searches) == len(r.Moves) }
