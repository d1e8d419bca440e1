package live

import (
	"sync"

	"quarrel/internal/game"
)

// line is a game's moves, with all that every save and every snapshot would otherwise work out again.
// A copy is enough to go back to, as long as nothing is played after a takeback in between.
type line struct {
	states []game.State // the start, and one for each ply
	steps  []game.Step
	start  game.Ref
	rules  RulesInfo
	// frame draws the last state, once and outside the table's lock.
	frame func() Frame
}

func lineTo(final game.State) line {
	states, rules := game.States(final), final.Rules()
	l := line{
		states: states, steps: game.Map(states[1:], game.State.Last), rules: DescribeRules(rules),
		start: game.Ref{Game: rules.Game().ID(), RuleText: rules.Text(), Position: states[0].Position()},
	}
	l.cutTo(len(l.steps))
	return l
}

func (l *line) current() game.State { return l.states[len(l.steps)] }

func (l *line) add(next game.State) {
	l.states, l.steps = append(l.states, next), append(l.steps, next.Last())
	l.cutTo(len(l.steps))
}

func (l *line) cutTo(ply int) {
	l.states, l.steps = l.states[:ply+1], l.steps[:ply]
	state := l.current()
	l.frame = sync.OnceValue(func() Frame { return NewFrame(state, ply) })
}

func (l *line) board() game.Ref {
	board := l.start
	board.Moves = game.Map(l.steps, func(step game.Step) string { return step.Move })
	return board
}
