package gameplay

import (
	"time"

	"quarrel/internal/game"
)

// State is a live game. It is a value: what its fields point to never changes, so a copy can be kept and shared.
type State struct {
	ID string
	Details
	History

	// The rest lasts only while the game is in memory.

	// Version counts every change that a watcher could see.
	Version int
	// MissingBots says, by seat, why a stored game's bot cannot be made.
	MissingBots [2]error

	watched    bool
	stopped    bool      // the game has left memory
	saveFailed bool      // nobody can move, so no clock runs
	clockSince time.Time // up to when the running clock has been charged; zero while none runs
	bot        botState
	presence   presence
}

// Details is all that is stored of a live game but its moves. Its JSON is a part of the database's format.
type Details struct {
	Setup   Setup     `json:"setup"`
	Players [2]Player `json:"players"`
	// Ending is an outcome that the board does not show, such as a resignation, an agreed draw or a timeout.
	Ending       game.Outcome     `json:"verdict"`
	Revision     int              `json:"revision"` // counts changes of the moves and the outcome
	DrawOffer    *game.Seat       `json:"drawOffer,omitempty"`
	UndoOffer    *game.Seat       `json:"undoOffer,omitempty"`
	RematchOffer *game.Seat       `json:"rematchOffer,omitempty"`
	Paused       bool             `json:"paused,omitempty"`
	Pace         time.Duration    `json:"pace"`
	Left         [2]time.Duration `json:"left,omitzero"` // on the clocks, by seat
	Invitation   *InvitedSeat     `json:"invitation,omitempty"`
	Rematch      *Names           `json:"rematch,omitempty"`
	// These belong to a game between two people of a site.
	Site *SiteGame `json:"site,omitempty"`
	// Deadline ends a correspondence game, and a live one whose clocks have not started.
	Deadline time.Time `json:"deadline,omitzero"`
	Aborted  bool      `json:"aborted,omitempty"`
}

// Player is who holds a seat.
type Player struct {
	Name string `json:"name"`
	Bot  string `json:"bot,omitempty"` // its spec
}

// Names are what a game is known by. Whoever starts one makes them, since they must be unguessable.
type Names struct {
	ID   string `json:"id"`   // for the host
	Code string `json:"code"` // for guests, if it has an invitation
}

// Outcome is how the game stands, on the board or off it.
func (s State) Outcome() game.Outcome {
	if s.Ending.Over() {
		return s.Ending
	}
	return s.Current().Outcome()
}

// Busy reports whether a clock runs or is about to, a bot is on its move or somebody watches.
func (s State) Busy() bool {
	return s.ClockRuns() || s.bot.searching || s.watched || s.IsLive() && !s.Outcome().Over()
}

// IsLeftAlone reports whether the game is one person's, who is not there, with no bot on its move.
func (s State) IsLeftAlone() bool { return !s.BetweenTwo() && !s.watched && !s.bot.searching }

// BetweenTwo reports whether two people play from different screens. Neither then gets help, or decides for both.
func (s State) BetweenTwo() bool { return s.Invitation != nil || s.Site != nil }

func (s State) seatToMove() game.Seat     { return game.SeatToMove(s.Current()) }
func (s State) isBot(seat game.Seat) bool { return s.Players[seat].Bot != "" }
func (s State) onlyBots() bool            { return s.isBot(game.First) && s.isBot(game.Second) }

// revise marks a change of the moves or the outcome, which outdates every offer and any search.
func (t *transition) revise() {
	t.Revision++
	t.DrawOffer = nil
	t.UndoOffer = nil
	t.RematchOffer = nil
	t.restartTurn()
	t.presence.beginTurn(t.now)
	t.setDeadline(t.now)
}

// restartTurn has the clock and the bot begin anew, when they are next scheduled.
func (t *transition) restartTurn() {
	t.stopClock()
	t.bot.outdated = true
	t.bot.failure = ""
}

func (t *transition) end(outcome game.Outcome) {
	t.Ending = outcome
	t.revise()
}
