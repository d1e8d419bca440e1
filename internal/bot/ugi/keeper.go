package ugi

import "sync"

// Keeper holds the processes of one program between games under one rule set, since a program may be slow to start.
type Keeper struct {
	mu   sync.Mutex
	idle []running
}

func (k *Keeper) keep(program running) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.idle = append(k.idle, program)
}

// take returns the zero value if no process is idle.
func (k *Keeper) take() (program running) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if last := len(k.idle) - 1; last >= 0 {
		program = k.idle[last]
		k.idle = k.idle[:last]
	}
	return program
}

// Close ends the processes, once no game uses any.
func (k *Keeper) Close() {
	k.mu.Lock()
	defer k.mu.Unlock()
	var ending sync.WaitGroup
	for i := range k.idle {
		ending.Go(k.idle[i].end)
	}
	ending.Wait()
	k.idle = nil
}
