package bot

import "syscall"

// searchNiceness leaves a search a tenth of a core that something else wants.
const searchNiceness = 10

// lowerThreadPriority relies on Linux, where each thread has a priority of its own.
func lowerThreadPriority() {
	_ = syscall.Setpriority(syscall.PRIO_PROCESS, syscall.Gettid(), searchNiceness) // Without it, moves are only slower.
}
