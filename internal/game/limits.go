package game

import "time"

// Limits bound one search. Zero fields set no bound.
type Limits struct {
	MoveTime time.Duration `json:"moveTime,omitempty"`
	Depth    int           `json:"depth,omitempty"`
	Nodes    int64         `json:"nodes,omitempty"`
	// The clocks of the player to move and of the opponent.
	Clock      Clock `json:"clock,omitzero"`
	OtherClock Clock `json:"otherClock,omitzero"`
	// Infinite asks a bot that has no bound of its own to think until it is stopped.
	Infinite bool `json:"infinite,omitempty"`
	// Lines is the number of best lines wanted, where one is not enough.
	Lines int `json:"lines,omitempty"`
}

// Clock is a player's time.
type Clock struct {
	Left      time.Duration `json:"left"`
	Increment time.Duration `json:"increment"`
}

// DefaultMoveTime is how long an engine thinks when nothing bounds it.
const DefaultMoveTime = time.Second

const (
	movesToPlanFor = 28
	// clockReserve covers the time that a move takes to reach whoever keeps the clock.
	clockReserve = 30 * time.Millisecond
)

// Within adds a bot's own bounds, keeping the tighter of each. If there is none, it sets DefaultMoveTime.
func (l Limits) Within(own Limits) Limits {
	l.MoveTime = tighter(l.MoveTime, own.MoveTime)
	l.Depth = tighter(l.Depth, own.Depth)
	l.Nodes = tighter(l.Nodes, own.Nodes)
	l.Lines = max(l.Lines, own.Lines, 1)
	if l.MoveTime == 0 && l.Depth == 0 && l.Nodes == 0 && l.Clock.Left == 0 && !l.Infinite {
		l.MoveTime = DefaultMoveTime
	}
	return l
}

// tighter returns the lower of two bounds, where 0 is no bound.
func tighter[N ~int | ~int64](a, b N) N {
	if a == 0 || b != 0 && b < a {
		return b
	}
	return a
}

// Budget returns the time that a move should usually take, and the most that it may.
// Both are 0 if time is not limited.
func (l Limits) Budget() (usual, most time.Duration) {
	if l.Clock.Left > 0 {
		spare := max(l.Clock.Left-clockReserve, l.Clock.Left/8, time.Microsecond)
		// The added nanosecond keeps either from being 0, which would mean no limit.
		usual = min(spare/movesToPlanFor+l.Clock.Increment*3/4, spare/2) + 1
		most = min(3*usual, spare/2+1)
	}
	return tighter(usual, l.MoveTime), tighter(most, l.MoveTime)
}

// ExpectedNodes guesses the size of a search from a rate, so that its tables can be sized to it. It is 0 if unknown.
func (l Limits) ExpectedNodes(perSecond float64) int64 {
	_, most := l.Budget()
	if most == 0 {
		return l.Nodes
	}
	return tighter(l.Nodes, int64(most.Seconds()*perSecond)+1)
}
