package war

import (
	"context"
	"fmt"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/games/grid"
	"quarrel/internal/games/war/rules"
)

// State is a position of War, with the moves that led to it.
type State struct {
	position *rules.Position
	key      uint64
	previous *State
	move     rules.Move // from previous
	outcome  game.Outcome
	quietRun int      // the earlier states since a piece last left the board
	summary  *summary // nil in all but a few states of a long quiet run
}

func newState(p *rules.Position, previous *State, move rules.Move) *State {
	s := &State{position: p, key: p.Key(), previous: previous, move: move}
	s.joinQuietRun()
	s.outcome = p.Outcome(s.timesSeen()) // The file rules/wins_and_draws.go decides this.
	return s
}

func (s *State) Rules() game.Rules           { return Rules{s.position.Rules()} }
func (s *State) Position() string            { return s.position.String() }
func (s *State) Turn() game.Color            { return s.position.Turn() }
func (s *State) Seat(c game.Color) game.Seat { return game.Seat(c) }
func (s *State) Outcome() game.Outcome       { return s.outcome }
func (s *State) QuietPlies() int             { return s.position.Quiet() }
func (s *State) Diagram() string             { return s.position.Diagram() }

func (s *State) Outline() string { return grid.Outline(s.Position()) }

func (s *State) Previous() game.State {
	if s.previous == nil {
		return nil
	}
	return s.previous
}

func (s *State) Moves() []string {
	if s.outcome.Over() {
		return nil
	}
	return game.Map(s.position.AppendMoves(nil), rules.Move.String)
}

func (s *State) Play(move string) (game.State, error) {
	if s.outcome.Over() {
		return nil, fault.IllegalMove.Wrap(game.ErrOver)
	}
	m, err := s.position.ParseMove(move)
	if err != nil {
		return nil, fault.IllegalMove.Wrap(err)
	}
	return newState(s.position.After(m), s, m), nil
}

func (s *State) Perft(ctx context.Context, depth int) uint64 {
	return s.position.Perft(ctx, s.earlierKeys(), depth)
}

func (s *State) Last() game.Step {
	if s.previous == nil {
		return game.Step{}
	}
	before := s.previous.position
	return game.Step{Move: s.move.String(), Color: before.Turn(), Text: narrate(before, s.move)}
}

var attackVerbs = [...]string{rules.Charge: "takes", rules.Shell: "shells", rules.Missile: "blows up"}

// narrate says in words what a legal move does.
func narrate(p *rules.Position, m rules.Move) string {
	actor, to := fmt.Sprintf("%s's %s", p.Turn(), p.KindAt(m.From()).Title()), m.To()
	switch effect := p.EffectOf(m); {
	case m.Action() == rules.Raise:
		return fmt.Sprintf("%s raises %s to height %d", actor, to, p.Height(to)+1)
	case m.Action() == rules.Lower:
		return fmt.Sprintf("%s lowers %s to height %d", actor, to, p.Height(to)-1)
	case effect.Intercepted:
		return narrateInterception(p, m, effect, actor)
	case m.Action() == rules.Go:
		return fmt.Sprintf("%s moves from %s to %s", actor, m.From(), to)
	default:
		verb := attackVerbs[p.KindAt(m.From()).AttackKind]
		return fmt.Sprintf("%s %s the %s on %s", actor, verb, p.KindAt(to).Title(), to)
	}
}

func narrateInterception(p *rules.Position, m rules.Move, effect rules.Effect, actor string) string {
	guard := p.KindAt(effect.Guard)
	where := "at " + m.To().String()
	if rules.KingSteps(effect.Guard, m.To()) > guard.Intercepts {
		where = "on its way to " + m.To().String()
	}
	switch {
	case effect.Spent && guard.Reusable:
		return fmt.Sprintf("%s is intercepted %s, and destroyed by the %s", actor, where, guard.Title())
	case effect.Spent:
		return fmt.Sprintf("%s is intercepted %s, and destroyed with the %s", actor, where, guard.Title())
	case guard.Reusable:
		return fmt.Sprintf("%s shells %s: the %s intercepts, and survives", actor, m.To(), guard.Title())
	default:
		return fmt.Sprintf("%s shells %s: the %s intercepts, and is destroyed", actor, m.To(), guard.Title())
	}
}
