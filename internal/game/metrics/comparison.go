package metrics

import "fmt"

// Comparison is how a rule set differs from an earlier one.
type Comparison struct {
	// Changes holds a clause for each, such as "the Tank is worth 3 in place of 2".
	Changes []string
	// BoardDiffers says that the two starts are worth seeing side by side.
	BoardDiffers bool
	// Cells names those that differ, if the boards have one size.
	Cells []string
}

// Say adds a change.
func (c *Comparison) Say(format string, args ...any) {
	c.Changes = append(c.Changes, fmt.Sprintf(format, args...))
}

// SayValue adds a change if two values differ. The format takes the new value and then the old one.
func (c *Comparison) SayValue(before, after any, format string) {
	if before != after {
		c.Say(format, after, before)
	}
}

// SaySwitch adds one of two clauses if a rule has been switched on or off.
func (c *Comparison) SaySwitch(before, after bool, on, off string) {
	switch {
	case after && !before:
		c.Say("%s", on)
	case before && !after:
		c.Say("%s", off)
	}
}
