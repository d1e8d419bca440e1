package live

import (
	"fmt"

	"quarrel/internal/game"
)

// Snapshot is all that the page shows of a table.
type Snapshot struct {
	ID        string       `json:"id"`
	Version   int          `json:"version"`  // the higher of two snapshots is the newer
	Revision  int          `json:"revision"` // commands quote it, so that a late or repeated one is refused
	Setup     Setup        `json:"setup"`
	Rules     RulesInfo    `json:"rules"`
	Players   [2]Player    `json:"players"` // by seat
	Steps     []game.Step  `json:"steps"`
	Frame     Frame        `json:"frame"`
	Outcome   game.Outcome `json:"outcome"`
	CanUndo   bool         `json:"canUndo"`
	DrawOffer *game.Seat   `json:"drawOffer,omitempty"`
	Thinking  bool         `json:"thinking"`
	Paused    bool         `json:"paused"`
	PaceMS    int          `json:"paceMs"`
	Thought   *SearchInfo  `json:"thought,omitempty"`
	BotFailed string       `json:"botFailed,omitempty"`
	Seats     []game.Seat  `json:"seats"` // those that the reader holds
	Clocks    *Clocks      `json:"clocks,omitempty"`
	// These belong to a game with a guest.
	Invitation   *Invitation `json:"invitation,omitempty"`
	UndoOffer    *game.Seat  `json:"undoOffer,omitempty"`
	RematchOffer *game.Seat  `json:"rematchOffer,omitempty"`
	Rematch      string      `json:"rematch,omitempty"` // the ID of the game that follows
}

// RulesInfo describes a rule set.
type RulesInfo struct {
	Game    string    `json:"game"`
	Title   string    `json:"title"` // the game's
	Name    string    `json:"name"`
	Goals   [2]string `json:"goals"` // Black's, then White's
	CanDraw bool      `json:"canDraw"`
	View    any       `json:"view"`
}

// Player is who holds a seat.
type Player struct {
	Name string `json:"name"`
	Bot  string `json:"bot,omitempty"` // its spec
}

// Frame is the board after a number of plies.
type Frame struct {
	Ply      int           `json:"ply"`
	Position string        `json:"position"`
	Turn     game.Color    `json:"turn"`
	Colors   [2]game.Color `json:"colors"` // by seat
	View     any           `json:"view"`
}

// DescribeRules describes a rule set for the page.
func DescribeRules(r game.Rules) RulesInfo {
	return RulesInfo{
		Game: r.Game().ID(), Title: r.Game().Title(), Name: r.Name(),
		Goals: [2]string{r.Goal(game.Black), r.Goal(game.White)}, CanDraw: r.CanDraw(), View: r.View(),
	}
}

// NewFrame draws a state that stands after a number of plies.
func NewFrame(s game.State, ply int) Frame {
	colors := [2]game.Color{game.ColorOf(s, game.First), game.ColorOf(s, game.Second)}
	return Frame{Ply: ply, Position: s.Position(), Turn: s.Turn(), Colors: colors, View: s.View()}
}

// Snapshot returns the table as it stands. A guest knows a game only by the code of its invitation.
func (t *Table) Snapshot(who Actor) Snapshot {
	snapshot, frame := t.describe(who)
	snapshot.Frame = frame()
	return snapshot
}

func (t *Table) describe(who Actor) (Snapshot, func() Frame) {
	t.mu.Lock()
	defer t.mu.Unlock()
	snapshot := Snapshot{
		ID: t.id, Version: t.version, Revision: t.Revision, Setup: t.Setup, Rules: t.rules, Players: t.Players,
		Steps: append([]game.Step{}, t.steps...), Outcome: t.outcome(),
		CanUndo:   t.undoTarget(func(seat game.Seat) bool { return t.onlyBots() || t.holds(who, seat) }) >= 0,
		DrawOffer: t.DrawOffer, UndoOffer: t.UndoOffer, RematchOffer: t.RematchOffer,
		Thinking: t.stopBot != nil, Paused: t.Paused, PaceMS: int(t.Pace.Milliseconds()), BotFailed: t.botFailed, Thought: t.thought,
		Seats: t.seatsOf(who), Clocks: t.clocks(), Invitation: t.describeInvitation(who),
	}
	if t.Rematch != nil {
		if snapshot.Rematch = t.Rematch.ID; who.guest {
			snapshot.Rematch = t.Rematch.Code
		}
	}
	if who.guest {
		snapshot.ID = who.code
	}
	return snapshot, t.frame
}

// Frame returns the board after a number of plies.
func (t *Table) Frame(ply int) (Frame, error) {
	state, err := t.stateAt(ply)
	if err != nil {
		return Frame{}, err
	}
	return NewFrame(state, ply), nil
}

func (t *Table) stateAt(ply int) (game.State, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if ply < 0 || ply >= len(t.states) {
		return nil, fmt.Errorf("there is no ply %d: the game has %d", ply, len(t.steps))
	}
	return t.states[ply], nil
}
