package cluster

import (
	"context"
	"fmt"
	"time"
)

// silentAckWaits is the first silence that is worth a word, as a multiple of the time that a worker may be silent.
const silentAckWaits = 4

// watchSilence tells the user when workers are present, and yet no result comes. Only a worker may know the cause, such
// as a limit on its side of the server. Games may also just be long, so each notice waits twice as long as the last.
func (c *Coordinator) watchSilence(ctx context.Context) {
	patience := silentAckWaits * c.ackWait
	var silence time.Duration
	// Time is counted in rounds, so that a machine's sleep is no silence.
	for pause(ctx, pingGap) {
		silence += pingGap
		if c.heard.Swap(false) || c.workers.capacity.Load() == 0 {
			silence = 0
		}
		if silence >= patience {
			const advice = "Unless games take that long, see what the workers print."
			c.say(fmt.Sprintf("No game has come back for %s%s. %s", silence, c.describeJobs(ctx), advice))
			patience *= 2
		}
	}
}

// describeJobs says where the server has the jobs, if it answers.
func (c *Coordinator) describeJobs(ctx context.Context) string {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	consumer, err := c.consumer(ctx, jobs)
	if err != nil {
		return ""
	}
	info := consumer.CachedInfo()
	return fmt.Sprintf(" (being played: %d; waiting for a worker: %d)", info.NumAckPending, info.NumPending)
}
