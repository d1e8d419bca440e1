package live

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"quarrel/internal/game"
	"quarrel/internal/store"
)

// saved is all that is stored of a table but its moves. Its JSON is a part of the database's format.
// What a field points to never changes, so a plain copy is enough to go back to.
type saved struct {
	Setup        Setup            `json:"setup"`
	Players      [2]Player        `json:"players"`
	Verdict      game.Outcome     `json:"verdict"`  // of a resignation, an agreement or a clock
	Revision     int              `json:"revision"` // counts changes of the moves and the outcome
	DrawOffer    *game.Seat       `json:"drawOffer,omitempty"`
	UndoOffer    *game.Seat       `json:"undoOffer,omitempty"`
	RematchOffer *game.Seat       `json:"rematchOffer,omitempty"`
	Paused       bool             `json:"paused,omitempty"`
	Pace         time.Duration    `json:"pace"`
	Left         [2]time.Duration `json:"left,omitzero"` // on the clocks, by seat
	Invitation   *invitation      `json:"invitation,omitempty"`
	Rematch      *sequel          `json:"rematch,omitempty"`
}

// commit makes a change, stores it and publishes it. If any of that fails, the table stays as it was.
func (t *Table) commit(change func() error) error {
	if t.closed.Load() {
		return ErrStale
	}
	t.chargeClock()
	before, line := t.saved, t.line
	err := change()
	if err == nil {
		err = t.hall.store.Save(t.stored())
	}
	if err != nil {
		t.saved, t.line = before, line
		return t.afterFailedSave(err)
	}
	t.stalled = false
	if t.saves++; t.Revision != before.Revision {
		t.stopClock()
		t.forgetSearch()
	}
	t.publish()
	return nil
}

// afterFailedSave deals with a save that has failed: it catches up with another copy of the program, or stops the clock.
func (t *Table) afterFailedSave(err error) error {
	if errors.Is(err, store.ErrConflict) {
		err = cmp.Or(t.reload(), ErrStale)
	}
	if errors.Is(err, store.ErrStorage) {
		t.stalled = true
		t.stopClock()
		t.publish()
	}
	return err
}

// refresh catches up with what was done to the game elsewhere.
func (t *Table) refresh() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if saves, err := t.hall.store.Saves(t.id); err == nil && saves == t.saves {
		return nil
	}
	return t.reload()
}

func (t *Table) reload() error {
	stored, err := t.hall.store.Load(t.id)
	if errors.Is(err, store.ErrNotFound) {
		t.shut()
	}
	if err == nil {
		err = t.read(stored)
	}
	if err != nil {
		return err
	}
	t.stopClock()
	t.thought = nil
	t.forgetSearch()
	t.publish()
	return nil
}

func (t *Table) read(stored store.Game) error {
	final, err := stored.Replay(t.hall.games)
	if err != nil {
		return err
	}
	var details saved
	if err := json.Unmarshal([]byte(stored.Details), &details); err != nil {
		return fmt.Errorf("the stored game %s cannot be read: %w", t.id, err)
	}
	t.saved, t.line, t.saves = details, lineTo(final), stored.Saves
	return nil
}

// restore makes a table of a stored game. Its bots and clocks rest until it is published.
func (h *Manager) restore(stored store.Game) (*Table, error) {
	if stored.Kind == store.Imported {
		return nil, store.ErrNotFound
	}
	t := &Table{
		id: stored.ID, hall: h, watchers: map[*watcher]bool{}, guestRate: rate.NewLimiter(GuestRate, guestBurst),
		// Higher than any version of an earlier run, so that a page that stays open takes it for news.
		version: int(time.Now().UnixMilli()),
	}
	if err := t.read(stored); err != nil {
		return nil, err
	}
	rules := t.current().Rules()
	for seat, player := range t.Players {
		if player.Bot == "" {
			continue
		}
		spec, err := h.roster.Parse(rules.Game(), player.Bot)
		if err != nil || spec.IsProgram() && !strings.HasPrefix(player.Name, spec.Title()) {
			t.machines[seat].missing = fmt.Errorf("%s is not here: start Quarrel with the same --opponent as before", player.Name)
			continue
		}
		t.machines[seat] = machine{spec: spec, bot: spec.New(rules, rand.Uint64())}
	}
	return t, nil
}

func (t *Table) details() string {
	text, _ := json.Marshal(t.saved) // All of it came from JSON.
	return string(text)
}

func (t *Table) stored() store.Game {
	final, outcome := t.current(), t.outcome()
	stored := store.Game{
		ID: t.id, Kind: store.BetweenPeople, Players: [2]string{t.Players[0].Name, t.Players[1].Name},
		Outcome: outcome, Title: final.Rules().Name(), Details: t.details(), Saves: t.saves,
	}
	stored.Ref, stored.Position = t.board(), final.Position()
	users := t.seatsOf(Host)
	switch {
	case t.Invitation != nil:
		stored.Invitation = t.Invitation.Code
	case len(users) == 0:
		stored.Kind = store.BetweenBots
	case len(users) == 1:
		// A game from a position that was set up, or under rules from the lab, says nothing of the user's strength.
		if stored.Kind = store.AgainstBot; t.Setup.Position == "" && t.Setup.RuleText == "" {
			stored.Opponent = t.Players[users[0].Other()].Bot
		}
	}
	if len(users) == 1 && outcome.Over() {
		stored.Score = store.Drawn
		if winner, won := outcome.Winner(); won && final.Seat(winner) == users[0] {
			stored.Score = store.Won
		} else if won {
			stored.Score = store.Lost
		}
	}
	return stored
}
