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

// workerRegistry is what a coordinator knows of its workers. It serves the display and the length of the queue, and
// no result depends on it.
type workerRegistry struct {
	run peer
	say func(string)
	// capacity is the number of games that the workers which are present can play at once.
	capacity atomic.Int64

	mu      sync.Mutex
	byID    map[string]*workerState
	waiting bool // for a worker, and the user has been told
}

func newWorkerRegistry(run peer, say func(string)) *workerRegistry {
	return &workerRegistry{run: run, say: say, byID: map[string]*workerState{}}
}

type workerState struct {
	peer
	refused      bool
	missed       int // pings in a row
	played       int
	joined, seen time.Time
}

func (w *workerState) present() bool { return !w.refused && w.missed <= missedPings }

// WorkerStatus is how one worker is doing.
type WorkerStatus struct {
	Name   string
	Cores  int // 0 if it has not said yet
	Games  int
	Rate   float64 // games a second, since it joined
	Absent bool
}

// onAnswer notes a worker that has answered a ping.
func (r *workerRegistry) onAnswer(p peer) {
	if p.onlyRun != "" && p.onlyRun != r.run.id {
		return
	}
	mismatch := p.mismatch(r.run.signature)
	r.mu.Lock()
	w := r.findOrAdd(p)
	isNew := w.cores == 0
	isBack := w.missed > missedPings
	w.peer = p
	w.refused = mismatch != ""
	w.missed = 0
	w.seen = time.Now()
	if isNew || isBack {
		r.updateCapacity()
	}
	r.mu.Unlock()
	switch {
	case mismatch != "" && isNew:
		r.say(fmt.Sprintf("The worker %s is turned away: %s.", p.name, mismatch))
	case mismatch == "" && p.onlyRun == "" && (isNew || isBack):
		r.say(fmt.Sprintf("The worker %s has joined, with %s.", p.name, spelling.Counted(p.cores, "core")))
	}
}

func (r *workerRegistry) findOrAdd(p peer) *workerState {
	if r.byID[p.id] == nil {
		r.byID[p.id] = &workerState{peer: peer{id: p.id, name: p.name}, joined: time.Now()}
	}
	return r.byID[p.id]
}

func (r *workerRegistry) updateCapacity() {
	games := 0
	for _, w := range r.byID {
		if w.present() {
			games += max(w.cores/r.run.cores, 1)
		}
	}
	r.capacity.Store(int64(games))
}

// onRound notes who has stopped answering.
func (r *workerRegistry) onRound() {
	var news []string
	r.mu.Lock()
	for id, w := range r.byID {
		w.missed++
		if w.missed == missedPings+1 && !w.refused {
			news = append(news, fmt.Sprintf("The worker %s has left.", w.name))
		}
		if w.missed > missedPings && w.played == 0 {
			delete(r.byID, id)
		}
	}
	r.updateCapacity()
	waiting := r.capacity.Load() == 0
	if waiting && !r.waiting {
		news = append(news, "Waiting for workers.")
	}
	r.waiting = waiting
	r.mu.Unlock()
	for _, line := range news {
		r.say(line)
	}
}

// credit counts a game for a worker, whose first may come before its answer to a ping.
func (r *workerRegistry) credit(result resultMessage) {
	r.mu.Lock()
	defer r.mu.Unlock()
	w := r.findOrAdd(peer{id: result.Worker, name: shorten(result.Name)})
	w.played++
	w.seen = time.Now()
}

func (r *workerRegistry) statuses() (all []WorkerStatus) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, w := range r.byID {
		if w.refused {
			continue
		}
		until := time.Now()
		if !w.present() {
			until = w.seen
		}
		rate := float64(w.played) / max(until.Sub(w.joined), pingGap).Seconds()
		all = append(all, WorkerStatus{Name: w.name, Cores: w.cores, Games: w.played, Rate: rate, Absent: !w.present()})
	}
	slices.SortFunc(all, func(a, b WorkerStatus) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(b.Games, a.Games))
	})
	return all
}
