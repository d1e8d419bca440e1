package rules

import (
	"fmt"
	"strconv"
)

// reasonAgainst says why a move between two tiles of the board is not allowed.
func (p *Position) reasonAgainst(m Move) error {
	from, to := m.From(), m.To()
	k := p.KindAt(from)
	switch {
	case k == nil:
		return fmt.Errorf("there is no piece on %s", from)
	case p.At(from).Color() != p.turn:
		return fmt.Errorf("it is %s's turn, and the %s on %s is %s's", p.turn, k.Title(), from, p.turn.Other())
	case m.Digs():
		return p.reasonAgainstDig(m, k)
	case from == to:
		return fmt.Errorf("%s must go to another tile: a turn cannot be passed", k.Title())
	case p.Army(p.turn).Has(to):
		return fmt.Errorf("%s is taken by your own %s", to, p.KindAt(to).Title())
	case m.Action() == Attack:
		return p.reasonAgainstAttack(from, to, k)
	case k.Move.From(from).Has(to):
		return p.obstacle(from, to, k, &k.Move)
	case !k.Move.Exists():
		return fmt.Errorf("%s cannot move", k.Title())
	case k.Attack.From(from).Or(p.Range(from, &k.Attack)).Has(to):
		return fmt.Errorf("%s moves %s, and there is no enemy on %s to attack", k.Title(), k.Move.Words(), to)
	default:
		return fmt.Errorf("%s moves %s", k.Title(), k.Move.Words())
	}
}

func (p *Position) reasonAgainstAttack(from, to Tile, k *Kind) error {
	switch hindrance, _, _ := p.hindranceTo(from, to, &k.Attack); {
	case !k.Attack.Exists():
		return fmt.Errorf("%s never attacks", k.Title())
	case hindrance == outOfRange && k.HighGround > 0:
		const reason = "%s attacks %s, and %d farther for each level that it is above its target"
		return fmt.Errorf(reason, k.Title(), k.Attack.Words(), k.HighGround)
	case hindrance == outOfRange:
		return fmt.Errorf("%s attacks %s", k.Title(), k.Attack.Words())
	case p.Counter(from) > 0:
		return fmt.Errorf("%s is reloading: %s", k.Title(), sitsOut(p.Waits(from)))
	default:
		return p.obstacle(from, to, k, &k.Attack)
	}
}

func (p *Position) reasonAgainstDig(m Move, k *Kind) error {
	switch to := m.To(); {
	case !k.Digs:
		return fmt.Errorf("%s cannot dig", k.Title())
	case KingSteps(m.From(), to) != 1:
		return fmt.Errorf("%s digs only the eight tiles around it", k.Title())
	case p.At(to) != 0:
		return fmt.Errorf("only an empty tile can be dug, and %s is on %s", p.KindAt(to).Title(), to)
	case p.rules.Water.Has(to):
		return fmt.Errorf("%s is water, which cannot be dug", to)
	case m.Action() == Raise:
		return fmt.Errorf("%s is already at the greatest height, %d", to, p.Height(to))
	default:
		return fmt.Errorf("%s is already at height 0", to)
	}
}

// obstacle names the first thing that stops a piece on its way to a tile in its range.
func (p *Position) obstacle(from, to Tile, k *Kind, reach *Reach) error {
	switch hindrance, at, next := p.hindranceTo(from, to, reach); {
	case hindrance == unseen:
		return fmt.Errorf("%s needs a spotter, and none of your pieces sees %s", k.Title(), to)
	case hindrance == inWater:
		return fmt.Errorf("%s is water, and %s does not fly", next, k.Title())
	case hindrance == tooSteep:
		return fmt.Errorf("too steep: height %d to %d, from %s to %s", p.Height(at), p.Height(next), at, next)
	case hindrance == steepCorner:
		corner := p.steepCorner(at, next)
		const reason = "the step from %s to %s cuts the corner of %s, which is too steep: height %d to %d"
		return fmt.Errorf(reason, at, next, corner, p.Height(at), p.Height(corner))
	case hindrance == inMud:
		mud := path(from, at).And(p.rules.Mud).First()
		return fmt.Errorf("the mud on %s slows %s, which gets no farther than %s", mud, k.Title(), at)
	case hindrance == blocked && k.Flies:
		return fmt.Errorf("%s cannot fly over the enemy %s on %s", k.Title(), p.KindAt(next).Title(), next)
	case hindrance == blocked:
		return fmt.Errorf("the way is blocked by the %s on %s", p.KindAt(next).Title(), next)
	default:
		return fmt.Errorf("%s cannot reach %s", k.Title(), to)
	}
}

func sitsOut(turns int) string {
	if turns == 1 {
		return "it sits out one turn"
	}
	return fmt.Sprintf("it sits out %d turns", turns)
}

// Words puts a reach in words, such as "1 to 4 tiles straight".
func (r *Reach) Words() string {
	if r.Lines == Knight {
		return "by a knight's leap"
	}
	distance := strconv.Itoa(r.Min) + " to " + strconv.Itoa(r.Max) + " tiles"
	if r.Max == 1 {
		distance = "1 tile"
	} else if r.Min == r.Max {
		distance = "exactly " + strconv.Itoa(r.Max) + " tiles"
	}
	return distance + [...]string{Straight: " straight", Diagonal: " diagonally", AnyLine: " in any direction"}[r.Lines]
}
