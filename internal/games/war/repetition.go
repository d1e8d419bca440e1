package war

import "slices"

// A position can only repeat one of its quiet run: the plies since a piece last left the board. Some rule sets let a
// run last for thousands of plies, and comparing each position with all before it would take quadratic time.
// So every summaryGap plies, a state sums up the keys of a stretch of the run. As in a Fenwick tree, the stretch's
// length is the largest power of two that divides the state's place in the run, so that a few summaries cover it all.
const summaryGap = 128

// summary stands for a state and those just before it.
type summary struct {
	keys   []uint64 // sorted
	before *State   // the last state that it does not stand for
}

// joinQuietRun gives a new state its place in the run, and a summary if that is due.
func (s *State) joinQuietRun() {
	if s.previous == nil || s.position.Quiet() == 0 {
		return
	}
	s.quietRun = s.previous.quietRun + 1
	if s.quietRun%summaryGap != 0 {
		return
	}
	length := s.quietRun & -s.quietRun
	s.summary = &summary{keys: make([]uint64, length), before: s}
	for i := range length {
		s.summary.keys[i] = s.summary.before.key
		s.summary.before = s.summary.before.previous
	}
	slices.Sort(s.summary.keys)
}

// timesSeen counts how often the position has occurred, this time included.
func (s *State) timesSeen() (seen int) {
	for at := s; ; {
		if at.summary != nil {
			seen += at.summary.count(s.key)
			at = at.summary.before
			continue
		}
		if at.key == s.key {
			seen++
		}
		if at.quietRun == 0 {
			return seen
		}
		at = at.previous
	}
}

func (m *summary) count(key uint64) int {
	first, _ := slices.BinarySearch(m.keys, key)
	end := first
	for end < len(m.keys) && m.keys[end] == key {
		end++
	}
	return end - first
}

// earlierKeys lists the keys of the earlier positions that can occur again, oldest first.
func (s *State) earlierKeys() []uint64 {
	keys := make([]uint64, s.quietRun)
	for at := s; at.quietRun > 0; at = at.previous {
		keys[at.quietRun-1] = at.previous.key
	}
	return keys
}
