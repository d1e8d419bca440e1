package engine

// NodesRun counts the visits of the last search in the tree itself.
func (e *Engine) NodesRun() int64 { return int64(e.tree.root().visits) }

// BreakHelper makes the second thread panic in the next search. The engine must have searched before.
func (e *Engine) BreakHelper() { e.workers[1].evaluator = nil }
