// Package threads runs the threads of one search, so that a panic in any of them reaches the search's caller.
package threads

import (
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Run calls work with each number below count, all at once. Thread 0 runs on the caller's goroutine, and the others
// are its helpers. When thread 0 returns, or any thread panics, Run calls stop, which must make all threads return.
//
// Run waits for the helpers even after a panic, because the caller may go on to unmap the tables that they use.
// A helper's panic would end the process, so Run recovers it and panics on the caller's goroutine instead.
func Run(count int, stop func(), work func(thread int)) {
	var helpers sync.WaitGroup
	var crash atomic.Pointer[string]
	for thread := 1; thread < count; thread++ {
		helpers.Go(func() {
			defer func() {
				if value := recover(); value != nil {
					// The second panic has another stack, so this is the only chance to log the place of the bug.
					slog.Error("a helper thread crashed", "panic", value, "stack", string(debug.Stack()))
					crash.CompareAndSwap(nil, new(fmt.Sprintf("thread %d: %v", thread, value)))
					stop()
				}
			}()
			work(thread)
		})
	}
	func() {
		defer helpers.Wait()
		defer stop()
		work(0)
	}()
	if message := crash.Load(); message != nil {
		panic(*message)
	}
}
