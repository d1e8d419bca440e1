package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"quarrel/internal/text/spelling"
)

// workerRegistry is what a coordinator knows of its workers. It serves the display and the length of the queue, and no result
// depends on it.
type workerRegistry struct {
	run member
	say func(string)
	// games is how many the workers that are here can play at once.
	games atomic.Int64

	mu      sync.Mutex
	hands   map[string]*workerState
	waiting bool
}

type workerState struct {
	member
	refused      bool
	missed       int
	played       int
	joined, seen time.Time
}

func (h *workerState) here() bool { return !h.refused && h.missed <= missedPings }

// Standing is how one worker is doing.
type Standing struct {
	Name   string
	Cores  int // 0 if it has not said yet
	Games  int
	Rate   float64 // games a second, since it joined
	Absent bool
}

func (c *workerRegistry) heard(m member) {
	if m.only != "" && m.only != c.run.id {
		return
	}
	c.mu.Lock()
	h := c.find(m)
	fresh, back, difference := h.cores == 0, h.missed > missedPings, m.difference(c.run.signature)
	h.member, h.missed, h.seen, h.refused = m, 0, time.Now(), difference != ""
	if fresh || back {
		c.recount()
	}
	c.mu.Unlock()
	switch {
	case difference != "" && fresh:
		c.say(fmt.Sprintf("The worker %s is turned away: %s.", m.name, difference))
	case difference == "" && m.only == "" && (fresh || back):
		c.say(fmt.Sprintf("The worker %s has joined, with %s.", m.name, spelling.Counted(m.cores, "core")))
	}
}

func (c *workerRegistry) find(m member) *workerState {
	if c.hands[m.id] == nil {
		c.hands[m.id] = &workerState{member: member{id: m.id, name: m.name}, joined: time.Now()}
	}
	return c.hands[m.id]
}

func (c *workerRegistry) recount() (anyHere bool) {
	games := 0
	for _, h := range c.hands {
		if h.here() {
			games += max(h.cores/c.run.cores, 1)
		}
	}
	c.games.Store(int64(games))
	return games > 0
}

// round notes who has stopped answering.
func (c *workerRegistry) round() {
	var news []string
	c.mu.Lock()
	for id, h := range c.hands {
		if h.missed++; h.missed == missedPings+1 && !h.refused {
			news = append(news, fmt.Sprintf("The worker %s has left.", h.name))
		}
		if h.missed > missedPings && h.played == 0 {
			delete(c.hands, id)
		}
	}
	wasWaiting := c.waiting
	if c.waiting = !c.recount(); c.waiting && !wasWaiting {
		news = append(news, "Waiting for workers.")
	}
	c.mu.Unlock()
	for _, line := range news {
		c.say(line)
	}
}

// credit counts a game for a worker, whose first may come before its answer to a ping.
func (c *workerRegistry) credit(r report) {
	c.mu.Lock()
	defer c.mu.Unlock()
	h := c.find(member{id: r.Worker, name: shorten(r.Name)})
	h.played, h.seen = h.played+1, time.Now()
}

func (c *workerRegistry) standings() (all []Standing) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, h := range c.hands {
		until := time.Now()
		if !h.here() {
			until = h.seen
		}
		if !h.refused {
			rate := float64(h.played) / max(until.Sub(h.joined), pingEvery).Seconds()
			all = append(all, Standing{Name: h.name, Cores: h.cores, Games: h.played, Rate: rate, Absent: !h.here()})
		}
	}
	slices.SortFunc(all, func(a, b Standing) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(b.Games, a.Games)) })
	return all
}
