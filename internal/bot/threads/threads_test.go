package threads_test

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/bot/threads"
	"quarrel/internal/game/gametest"
)

func TestAllThreadsHaveEndedWhenAPanicReachesThePool(t *testing.T) {
	const count = 3
	for crashing, want := range []string{"crashed: bug", "crashed: thread 1: bug", "crashed: thread 2: bug"} {
		synctest.Test(t, func(t *testing.T) {
			ctx, stop := context.WithCancel(t.Context())
			var ended atomic.Int32
			err := bot.NewPool(1).Do(ctx, func() error {
				threads.Run(count, stop, func(thread int) {
					if thread == crashing {
						panic("bug")
					}
					<-ctx.Done()
					time.Sleep(time.Duration(thread) * time.Second)
					ended.Add(1)
				})
				return nil
			})
			gametest.WantError(t, err, want)
			if ended.Load() != count-1 {
				t.Errorf("after a panic in thread %d, only %d others had ended", crashing, ended.Load())
			}
		})
	}
}

func TestHelpersStopWhenTheFirstThreadReturns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		var ran [3]bool
		threads.Run(len(ran), stop, func(thread int) {
			if thread > 0 {
				<-ctx.Done()
			}
			ran[thread] = true
		})
		if ran != [3]bool{true, true, true} {
			t.Errorf("got %v", ran)
		}
	})
}
