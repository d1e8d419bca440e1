package gameplay

import (
	"encoding/json"
	"slices"
	"sync"

	"quarrel/internal/fault"
	"quarrel/internal/game"
)

// History is a game's moves, with all that every save and every snapshot would otherwise work out again.
// It never changes: a move or a takeback makes a new one.
type History struct {
	states []game.State // the start, and one for each ply
	steps  []game.Step
	start  game.Ref
	rules  RulesInfo
	frame  func() Frame // draws the last state, once for all watchers
}

// HistoryOf returns the moves that led to a state.
func HistoryOf(final game.State) History {
	states := game.States(final)
	rules := final.Rules()
	h := History{
		states: states,
		steps:  game.Map(states[1:], game.State.Last),
		start:  game.Ref{Game: rules.Game().ID(), RuleText: rules.Text(), Position: states[0].Position()},
		rules:  DescribeRules(rules),
	}
	return h.upTo(h.Plies())
}

// Plies is the number of moves played.
func (h History) Plies() int { return len(h.steps) }

// Steps returns the moves played. The caller must not change them.
func (h History) Steps() []game.Step { return h.steps }

// Current is the state after the last move.
func (h History) Current() game.State { return h.states[h.Plies()] }

// At returns the state after a number of plies.
func (h History) At(ply int) (game.State, error) {
	if ply < 0 || ply > h.Plies() {
		return nil, fault.Invalid.Errorf("there is no ply %d: the game has %d", ply, h.Plies())
	}
	return h.states[ply], nil
}

// Ref names the current state by its whole rule set, its start and its moves.
func (h History) Ref() game.Ref {
	ref := h.start
	ref.Moves = game.Map(h.steps, func(step game.Step) string { return step.Move })
	return ref
}

func (h History) with(next game.State) History {
	// Clipping makes append copy, since other histories share the arrays.
	h.states = append(slices.Clip(h.states), next)
	h.steps = append(slices.Clip(h.steps), next.Last())
	return h.upTo(h.Plies())
}

func (h History) upTo(ply int) History {
	h.states = h.states[:ply+1]
	h.steps = h.steps[:ply]
	last := h.Current()
	h.frame = sync.OnceValue(func() Frame { return encodedFrame(last, ply) })
	return h
}

// encodedFrame holds the view as JSON, which takes a quarter of the memory, and is made once for all watchers.
func encodedFrame(s game.State, ply int) Frame {
	frame := NewFrame(s, ply)
	encoded, _ := json.Marshal(frame.View) // A view is plain data, so this cannot fail.
	frame.View = json.RawMessage(encoded)
	return frame
}
