package gameplay

// The events in this file tell a game what has become of it outside: in memory, in the store and on people's screens.

// Start sets the clock and the bot going, once a game is in memory.
type Start struct{}

func (Start) class() class { return event }

func (Start) apply(t *transition) error {
	t.awaitPlayers()
	return nil
}

// Stop ends the clock and the bot before a game leaves memory. Every later command is refused.
type Stop struct{}

func (Stop) class() class { return event }

func (Stop) apply(t *transition) error {
	t.stopped = true
	return nil
}

// Saved reports that the state is in the store.
type Saved struct{}

func (Saved) class() class { return event }

func (Saved) apply(t *transition) error {
	t.saveFailed = false
	return nil
}

// SaveFailed stops the clock until a save succeeds, since nobody can move meanwhile.
type SaveFailed struct{}

func (SaveFailed) class() class { return event }

func (SaveFailed) apply(t *transition) error {
	t.saveFailed = true
	return nil
}

// Reload takes over the game as another copy of the program has stored it.
type Reload struct {
	Details Details
	History History
}

func (Reload) class() class { return event }

func (r Reload) apply(t *transition) error {
	// A site stores no running clock, so a change of a name must not give the time of this move back.
	if t.Site != nil && r.Details.Revision == t.Revision {
		r.Details.Left = t.Left
	}
	t.Details = r.Details
	t.History = r.History
	t.bot.info = nil
	t.restartTurn()
	return nil
}

// Watched reports whether any page follows the game, each time that one comes or goes.
type Watched bool

func (Watched) class() class { return event }

func (w Watched) apply(t *transition) error {
	t.watched = bool(w)
	return nil
}
