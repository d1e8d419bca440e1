package server

import (
	"context"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/play/live"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/store"
)

// These are the checks that a site adds to the routes which it shares with plain "quarrel".

var errNoInvitations = fault.Invalid.Errorf("on a site, a friend is invited by a challenge")

// checkEngine fails if the engine's view of a state could help the sender in a rated game.
func (h Host) checkEngine(ctx context.Context, state game.State) error {
	if h.site == nil {
		return nil
	}
	return h.site.CheckEngine(ctx, h.visitor, state)
}

// checkStudied is checkEngine for the starts of some rule files. It leaves their faults to the study.
func (h Host) checkStudied(ctx context.Context, ruleTexts ...string) error {
	for _, text := range ruleTexts {
		rules, err := h.Library.Games.ParseRules(text)
		if err != nil {
			continue
		}
		if err := h.checkEngine(ctx, rules.Start()); err != nil {
			return err
		}
	}
	return nil
}

// vetSetup returns the setup by which a game of the sender's own is to be played.
func (h Host) vetSetup(ctx context.Context, setup gameplay.Setup) (gameplay.Setup, error) {
	people := 0
	for _, spec := range setup.Bots {
		if spec == "" {
			people++
		}
	}
	switch {
	case h.site == nil && setup.Playtest != "":
		return setup, fault.Invalid.Errorf("only a site has playtests")
	case h.site == nil:
		return setup, nil
	case setup.Guest != nil:
		return setup, errNoInvitations
	case setup.Playtest != "" && people != 1:
		return setup, fault.Invalid.Errorf("a playtest is played against a bot, or by a challenge")
	}
	if err := h.Library.Store.CheckRoom(ctx); err != nil {
		return setup, err
	}
	setup, start, err := h.site.Settle(ctx, setup)
	if err != nil || people == len(setup.Bots) {
		return setup, err
	}
	return setup, h.checkEngine(ctx, start)
}

// vetCommand keeps a bot from answering a position of the sender's rated game, which would be the engine's view of it.
func (h Host) vetCommand(ctx context.Context, t *live.Table, action gameplay.Action) error {
	_, startsAnother := action.(gameplay.OfferRematch)
	switch {
	case h.site == nil:
		return nil
	case t.Owner() == store.Site && startsAnother:
		return h.Library.Store.CheckRoom(ctx)
	case t.Owner() == store.Site:
		return nil
	}
	state := t.State()
	if state.Invitation != nil {
		return errNoInvitations
	}
	if state.Players[0].Bot == "" && state.Players[1].Bot == "" {
		return nil
	}
	switch action := action.(type) {
	case gameplay.Move:
		// The game itself refuses an illegal move.
		if next, err := state.Current().Play(string(action)); err == nil {
			return h.checkEngine(ctx, next)
		}
	case gameplay.OfferDraw, gameplay.Playback:
		return h.checkEngine(ctx, state.Current())
	}
	return nil
}
