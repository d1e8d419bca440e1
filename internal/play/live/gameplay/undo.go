package gameplay

import (
	"quarrel/internal/fault"
	"quarrel/internal/game"
)

// Undo takes back the last move of a person, with the bot's answer. Between bots it takes back one ply, and pauses.
// Against another person it asks for a takeback, or grants the one that the other seat has asked for.
type Undo struct{}

func (Undo) class() class { return playerAction }

var errNoUndo = fault.Invalid.Errorf("there is no move to take back")

func (Undo) apply(t *transition) error {
	if t.BetweenTwo() {
		return t.offerUndo()
	}
	ply, found := t.undoTargetFor(t.by)
	if !found {
		return errNoUndo
	}
	t.takeBack(ply)
	return nil
}

func (t *transition) offerUndo() error {
	seat, err := t.senderSeat()
	if err != nil {
		return err
	}
	asker := seat
	if t.UndoOffer != nil {
		asker = *t.UndoOffer
	}
	ply, found := t.undoTarget(func(mover game.Seat) bool { return mover == asker })
	switch {
	case !found:
		return errNoUndo
	case asker == seat:
		t.UndoOffer = &seat
	default:
		t.takeBack(ply)
	}
	return nil
}

// DeclineUndo ends the request for a takeback. Either player may send it.
type DeclineUndo struct{}

func (DeclineUndo) class() class { return playerAction }

func (DeclineUndo) apply(t *transition) error {
	t.UndoOffer = nil
	_, err := t.senderSeat()
	return err
}

func (t *transition) takeBack(ply int) {
	for undone := ply; undone < t.Plies(); undone++ {
		t.addIncrement(undone, -1)
	}
	t.History = t.upTo(ply)
	t.Paused = t.onlyBots()
	t.bot.steps = 0
	t.bot.info = nil
	t.revise()
}

// undoTargetFor finds the ply before an actor's last move. Between bots, the host may take back any move.
func (s State) undoTargetFor(who Actor) (ply int, found bool) {
	return s.undoTarget(func(mover game.Seat) bool { return s.holds(who, mover) || s.onlyBots() && who == Host })
}

// undoTarget finds the ply before the last move that may be taken back.
func (s State) undoTarget(mayTakeBack func(mover game.Seat) bool) (ply int, found bool) {
	if s.Ending.Over() || s.BetweenTwo() && s.Outcome().Over() || s.isRated() {
		return 0, false
	}
	for ply := s.Plies() - 1; ply >= 0; ply-- {
		if mayTakeBack(game.SeatToMove(s.states[ply])) {
			return ply, true
		}
	}
	return 0, false
}
