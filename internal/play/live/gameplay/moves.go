package gameplay

import (
	"quarrel/internal/fault"
	"quarrel/internal/game"
)

// Move plays a person's move.
type Move string

func (Move) class() class { return playerAction }

func (m Move) apply(t *transition) error {
	seat := t.seatToMove()
	if t.isBot(seat) && !t.Outcome().Over() {
		return fault.Invalid.Errorf("it is the bot's turn")
	}
	if err := t.checkMayAct(seat); err != nil {
		return err
	}
	return t.play(string(m))
}

func (t *transition) play(move string) error {
	next, err := t.Current().Play(move)
	if err != nil {
		return err
	}
	t.addIncrement(t.Plies(), 1)
	t.History = t.with(next)
	if t.Plies() >= game.MaxPlies && !next.Outcome().Over() {
		t.Ending = game.TooLong(game.MaxPlies)
	}
	t.revise()
	return nil
}

// Resign gives up the game for a person.
type Resign struct{ Seat game.Seat }

func (Resign) class() class { return playerAction }

func (r Resign) apply(t *transition) error {
	if err := t.checkMayAct(r.Seat); err != nil {
		return err
	}
	loser := game.ColorOf(t.Current(), r.Seat)
	t.end(game.Win(loser.Other(), loser.String()+" resigned"))
	return nil
}
