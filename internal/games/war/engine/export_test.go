package engine

// BreakHelper makes the second thread panic in the next search, which must be under the same rules as the last.
func (e *Engine) BreakHelper() { e.workers[1].eval = nil }
