package gameplay

import (
	"time"

	"quarrel/internal/fault"
	"quarrel/internal/game"
)

// retryGap is how long a bot waits to move again, after it got no core or its move could not be stored.
const retryGap = 3 * time.Second

// botState is where the bot of the seat to move stands.
type botState struct {
	searchID  int // of the last search that was started
	searching bool
	hasCore   bool
	outdated  bool // the search is for an earlier position
	steps     int  // moves that are due despite the pause
	released  bool
	failure   string    // why it cannot move
	retryAt   time.Time // when that failure ends; zero for never
	info      *SearchInfo
}

// Search asks a seat's bot for a move. Its events quote the ID, so that a move never lands in another position.
type Search struct {
	ID     int
	Seat   game.Seat
	State  game.State
	Limits game.Limits
	Pace   time.Duration // the least time that the move takes, so that people see one end before the next begins
}

// SearchInfo is what a bot's last search has found so far.
type SearchInfo struct {
	game.SearchResult
	Ply  int       `json:"ply"`
	Seat game.Seat `json:"seat"`
}

// scheduleBot stops a search that is no longer wanted, and starts one that is due.
func (t *transition) scheduleBot() {
	over := t.Outcome().Over()
	if missing := t.MissingBots[t.seatToMove()]; missing != nil && !over {
		t.bot.failure = missing.Error()
	}
	if t.bot.failure == "" || t.stopped {
		t.bot.retryAt = time.Time{}
	}
	due := t.botIsDue()
	if t.bot.searching && (t.bot.outdated || !due) {
		t.effects.StopSearch = true
		t.bot.searching = false
	}
	if due && !t.bot.searching {
		t.startSearch()
	}
	done := over || t.stopped
	t.effects.ReleaseBots = done && !t.bot.released
	t.bot.released = done
}

// botIsDue reports whether a bot should be searching. Two bots rest while nobody watches.
func (s State) botIsDue() bool {
	if s.stopped || s.bot.failure != "" || s.Outcome().Over() || !s.isBot(s.seatToMove()) {
		return false
	}
	return !s.onlyBots() || s.bot.steps > 0 || s.watched && !s.Paused
}

func (t *transition) startSearch() {
	t.bot.searchID++
	t.bot.searching = true
	t.bot.hasCore = false
	t.bot.outdated = false
	seat := t.seatToMove()
	search := &Search{ID: t.bot.searchID, Seat: seat, State: t.Current(), Pace: t.paceOfMove()}
	if control := t.Setup.Clock; control != nil {
		// A clock at zero would mean that there is none.
		search.Limits.Clock = game.Clock{Left: max(t.Left[seat], time.Millisecond), Increment: control.increment()}
		search.Limits.OtherClock = game.Clock{Left: t.Left[seat.Other()], Increment: control.increment()}
	}
	t.effects.StartSearch = search
}

func (s State) checkSearch(id int) error {
	if !s.bot.searching || s.bot.outdated || id != s.bot.searchID {
		return ErrStale
	}
	return nil
}

// BotStarted reports that a search has got a core, which starts its clock.
type BotStarted struct{ SearchID int }

func (BotStarted) class() class { return event }

func (b BotStarted) apply(t *transition) error {
	t.bot.hasCore = true
	return t.checkSearch(b.SearchID)
}

// BotProgress shows what a search has found so far.
type BotProgress struct {
	SearchID int
	Found    game.SearchResult
}

func (BotProgress) class() class { return event }

func (b BotProgress) apply(t *transition) error {
	t.bot.info = &SearchInfo{SearchResult: b.Found, Ply: t.Plies(), Seat: t.seatToMove()}
	return t.checkSearch(b.SearchID)
}

// BotMove plays the move that a search chose.
type BotMove struct {
	SearchID int
	Move     string
}

func (BotMove) class() class { return event }

func (b BotMove) apply(t *transition) error {
	if t.checkSearch(b.SearchID) != nil || t.outOfTime() {
		return ErrStale
	}
	t.bot.steps = max(t.bot.steps-1, 0)
	t.effects.Save = true
	return t.play(b.Move)
}

// BotFailed reports that a search gave no move, or that its move could not be played or stored.
type BotFailed struct {
	SearchID int
	Err      error
}

func (BotFailed) class() class { return event }

func (b BotFailed) apply(t *transition) error {
	t.bot.steps = 0
	t.bot.failure = b.Err.Error()
	if kind := fault.KindOf(b.Err); kind == fault.Storage || kind == fault.Busy {
		t.bot.retryAt = t.now.Add(retryGap)
	}
	return t.checkSearch(b.SearchID)
}
