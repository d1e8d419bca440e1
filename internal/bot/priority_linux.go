package bot

import "syscall"

// searchNiceness leaves a search a tenth of a core that something else wants.
const searchNiceness = 10

// lowerThreadPriority relies on Linux, where each thread has a priority of its own.
func lowerThreadPriority() {
	// If this fails, moves are only slower.
	_ = syscall.Setpriority(syscall.PRIO_PROCESS, syscall.Gettid(), searchNiceness)
}
