package engine

// PlayoutsRun counts the playouts of the last search in the trees themselves.
func (e *Engine) PlayoutsRun() (playouts int64) {
	for _, t := range e.trees {
		playouts += int64(t.nodes[0].visits)
	}
	return playouts
}

// BreakHelper makes the second thread panic in the next search. The engine must have searched before.
func (e *Engine) BreakHelper() { e.trees[1].policy = nil }
