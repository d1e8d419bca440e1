package engine

import "quarrel/internal/games/war/rules"

// TimesSeenAfter follows a line from the root of the last search, and counts its end's repetitions as a search does.
func (e *Engine) TimesSeenAfter(line []rules.Move) int {
	w := e.workers[0]
	for i, m := range line {
		w.play(rootPly+i, m, w.position.Key())
	}
	return w.timesSeen(rootPly+len(line), w.position.Key())
}

// BreakHelper makes the second thread panic in the next search, which must be under the same rules as the last.
func (e *Engine) BreakHelper() { e.workers[1].eval = nil }
