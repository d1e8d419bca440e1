package engine

// BreakHelper makes the second thread panic in the next search. The engine must have searched before.
func (e *Engine) BreakHelper() { e.trees[1].policy = nil }
