package gameplay

import (
	"time"

	"quarrel/internal/fault"
)

const (
	// defaultPace outlasts the page's longest animation.
	defaultPace = 600 * time.Millisecond
	maxPace     = 10 * time.Second
	// pacesPerClock keeps a bot from losing on time by its pace.
	pacesPerClock = 100
	// maxSteps is how many presses of Step can wait their turn.
	maxSteps = 20
)

// Playback pauses, steps or paces a game between two bots. Absent fields stay as they are.
type Playback struct {
	Paused *bool `json:"paused,omitempty"`
	Step   bool  `json:"step,omitempty"`   // pause, and play one move
	PaceMS *int  `json:"paceMs,omitempty"` // the least time that a bot's move takes
}

func (Playback) class() class { return hostAction }

func (p Playback) apply(t *transition) error {
	if !t.onlyBots() {
		return fault.Invalid.Errorf("only a game between two bots can be paused or paced")
	}
	if p.Paused != nil {
		t.Paused = *p.Paused
		t.bot.steps = 0
	}
	if p.Step {
		t.Paused = true
		t.bot.steps = min(t.bot.steps+1, maxSteps)
	}
	return t.setPace(p.PaceMS)
}

// setPace leaves the pace as it is for nil.
func (d *Details) setPace(ms *int) error {
	if ms == nil {
		return nil
	}
	if *ms < 0 || int64(*ms) > maxPace.Milliseconds() {
		return fault.Invalid.Errorf("the pace must be from 0 to %d ms", maxPace.Milliseconds())
	}
	d.Pace = time.Duration(*ms) * time.Millisecond
	return nil
}

func (s State) paceOfMove() time.Duration {
	switch {
	case s.bot.steps > 0:
		return 0
	case s.Setup.Clock != nil:
		return min(s.Pace, s.Left[s.seatToMove()]/pacesPerClock)
	}
	return s.Pace
}
