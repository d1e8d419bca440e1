package suggest

import (
	"time"

	"quarrel/internal/lab/workdir"
)

// budget says how many games a search may still play.
type budget struct {
	games int           // or 0, for a budget of time
	time  time.Duration // or 0
	spent int           // in games, by their weights

	// earlier is the share that was spent before the shares of allowance began to count.
	earlier float64

	path  string // of the file that keeps clock
	clock clock
	asked int       // the number of readings so far
	since time.Time // when clock was last brought up to date; zero until the first new game
}

// clock is all that a search takes from the time. A resumed search reads it, so that it takes the same course again.
type clock struct {
	Format int           `json:"format"`
	Spent  time.Duration `json:"spent"`
	// The recent time and games give the pace.
	RecentTime  time.Duration `json:"recentTime"`
	RecentGames float64       `json:"recentGames"`
	Readings    []int         `json:"readings"`
}

func (b *budget) startClock() {
	if b.since.IsZero() {
		b.since = time.Now()
	}
}

// isRunning is false while the games of the checkpoint are being read.
func (b *budget) isRunning() bool { return !b.since.IsZero() }

func (b *budget) readClock() {
	if b.isRunning() {
		passed := time.Since(b.since)
		b.since = b.since.Add(passed)
		b.clock.Spent += passed
		b.clock.RecentTime += passed
	}
}

func (b *budget) save() error {
	b.readClock()
	return workdir.WriteJSON(b.path, b.clock)
}

// charge counts a game.
func (b *budget) charge(weight int) error {
	b.spent += weight
	if b.time == 0 || !b.isRunning() {
		return nil
	}
	b.clock.RecentGames += float64(weight)
	if time.Since(b.since) < time.Second {
		return nil
	}
	return b.save()
}

func (b *budget) shareSpent() float64 {
	if b.time == 0 {
		return float64(b.spent) / float64(b.games)
	}
	return min(float64(b.clock.Spent)/float64(b.time), 1)
}

// allowance is the number of games that fit in before a share of the budget is spent.
func (b *budget) allowance(until float64) (games int, err error) {
	until = b.earlier + until*(1-b.earlier)
	if b.time == 0 {
		return max(int(until*float64(b.games))-b.spent, 0), nil
	}
	return b.reading(func(c *clock) int {
		left := max(until*float64(b.time)-float64(c.Spent), 0)
		perSecond := max(c.RecentGames, 1) / max(c.RecentTime.Seconds(), 0.001)
		if c.RecentGames > 4*firstGames {
			c.RecentTime, c.RecentGames = c.RecentTime/2, c.RecentGames/2
		}
		return int(min(perSecond*time.Duration(left).Seconds(), MaxGames))
	})
}

// startAfresh makes further shares count from what is left now.
func (b *budget) startAfresh() error {
	const parts = 10_000
	spent, err := b.reading(func(*clock) int { return int(parts * b.shareSpent()) })
	b.earlier = float64(spent) / parts
	return err
}

// reading works a number out from the clock, unless an earlier run has done so at this point of the search.
func (b *budget) reading(workOut func(*clock) int) (number int, err error) {
	c := &b.clock
	if b.asked == len(c.Readings) {
		b.readClock()
		c.Readings = append(c.Readings, workOut(c))
		// It is saved before any game that follows from it.
		err = b.save()
	}
	b.asked++
	return c.Readings[b.asked-1], err
}
