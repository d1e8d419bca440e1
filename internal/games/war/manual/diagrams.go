package manual

import (
	"cmp"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// This file sketches the diagram of each lesson, for a piece of any kind.

// slope is three heights. A step from the first reaches the second, and not the third.
type slope struct{ base, gentle, steep int }

// slopes reports false if these rules have no step that is too steep.
func (w writer) slopes() (s slope, exists bool) {
	top := w.set.MaxHeight
	switch {
	case w.set.MaxClimb < top:
		return slope{0, min(1, w.set.MaxClimb), w.set.MaxClimb + 1}, true
	case w.set.MaxDrop < top:
		return slope{top, top - min(1, w.set.MaxDrop), top - w.set.MaxDrop - 1}, true
	}
	return slope{}, false
}

// bystander is the least valuable kind that can stand in a diagram as a target or a spotter. It may be nil.
func (w writer) bystander() *rules.Kind {
	kinds := w.kinds(func(k *rules.Kind) bool { return !k.Royal && k.Intercepts == 0 })
	if len(kinds) == 0 {
		return nil
	}
	return slices.MinFunc(kinds, func(a, b *rules.Kind) int { return cmp.Compare(a.Value, b.Value) })
}

// attack places an enemy that the sketch's piece must be able to attack, and a spotter beside it if it needs one.
func (w writer) attack(s *sketch, k *rules.Kind, target offset) {
	s.put(target, w.bystander(), game.White)
	if k.NeedsSight {
		s.put(target.plus(left), w.bystander(), game.Black)
	}
	s.reaches, s.aim = append(s.reaches, target), &target
}

func (w writer) drawObjective(k *rules.Kind) *sketch {
	s := newSketch(w.set, k, k.Move.Min)
	objective := forward(k.Move).times(k.Move.Min)
	s.cover(rules.ObjectiveMark, objective)
	s.reaches = []offset{objective}
	return s
}

func (w writer) drawTerrain(k *rules.Kind) *sketch {
	s := newSketch(w.set, k, k.Move.Min)
	ahead := forward(k.Move)
	aside := ahead.turned()
	s.reaches = []offset{ahead.times(k.Move.Min)}
	if heights, steep := w.slopes(); steep {
		s.level(heights.base)
		s.raise(heights.gentle, ahead, ahead.times(2), aside, ahead.plus(aside))
		s.raise(heights.steep, aside.times(-1), aside.times(-1).plus(ahead.times(-1)))
		s.misses = []offset{aside.times(-k.Move.Min)}
	}
	return s
}

func (w writer) drawCorner(k *rules.Kind) *sketch {
	s := newSketch(w.set, k, k.Move.Min)
	heights, _ := w.slopes()
	s.level(heights.base)
	s.raise(heights.steep, up, up.times(2))
	s.reaches = []offset{offset{1, -1}.times(k.Move.Min)}
	s.misses = []offset{offset{1, 1}.times(k.Move.Min)}
	return s
}

func (w writer) drawWater(k *rules.Kind) *sketch {
	s := newSketch(w.set, k, k.Move.Min)
	ahead := forward(k.Move)
	s.cover(rules.WaterMark, ahead, ahead.plus(left), ahead.plus(right), ahead.plus(right).plus(up))
	s.reaches = []offset{ahead.times(-k.Move.Min)}
	s.misses = []offset{ahead.times(k.Move.Min)}
	return s
}

func (w writer) drawMud(k *rules.Kind) *sketch {
	s := newSketch(w.set, k, k.Move.Max)
	ahead := forward(k.Move)
	s.cover(rules.MudMark, ahead, ahead.plus(left), ahead.plus(left).plus(up))
	s.reaches = []offset{ahead.times(k.Move.Min), ahead.times(-k.Move.Max)}
	s.misses = []offset{ahead.times(k.Move.Max)}
	return s
}

func (w writer) drawShot(k *rules.Kind) *sketch {
	steps := min(max(k.Attack.Min, 3), k.Attack.Max)
	s := newLineSketch(w.set, k, k.Attack, steps)
	ahead := forward(k.Attack)
	if steps > 1 {
		s.raise(3, ahead, ahead.plus(left), ahead.plus(right))
	}
	w.attack(s, k, ahead.times(steps))
	return s
}

func (w writer) drawHighGround(k *rules.Kind) *sketch {
	steps := k.Attack.Max + 1
	s := newLineSketch(w.set, k, k.Attack, steps)
	s.raise(1, offset{}, left, right)
	w.attack(s, k, forward(k.Attack).times(steps))
	return s
}

// drawSight hides two enemies from the shooter, and gives it a spotter for one of them.
func (w writer) drawSight(k *rules.Kind) *sketch {
	steps := min(max(k.Attack.Min, 2), k.Attack.Max)
	s := newSketch(w.set, k, steps)
	ahead := forward(k.Attack)
	aside := ahead.turned()
	if steps > 1 {
		s.raise(2, ahead, aside)
	}
	spotted, hidden := ahead.times(steps), aside.times(steps)
	s.put(spotted, w.bystander(), game.White)
	s.put(spotted.plus(left.times(2)), w.bystander(), game.Black)
	s.put(hidden, w.bystander(), game.White)
	// Just behind the shooter's left, Black's royal piece is on no line with either enemy.
	s.put(offset{-2, -1}, w.set.RoyalKind(game.Black), game.Black)
	s.reaches, s.misses, s.aim = []offset{spotted}, []offset{hidden}, &spotted
	return s
}

// drawInterception puts a guard beside the target or, if it guards a path, beside the start of the way there.
func (w writer) drawInterception(k, guard *rules.Kind) *sketch {
	steps := min(max(k.Attack.Min, 4), k.Attack.Max)
	s := newLineSketch(w.set, k, k.Attack, steps)
	ahead := forward(k.Attack)
	guarded := ahead.times(steps)
	w.attack(s, k, guarded)
	if guard.GuardsPath && steps > 2 {
		guarded = ahead.times(steps - 2)
	}
	beside := right
	if s.tile(guarded.plus(right)) == rules.NoTile {
		beside = up.times(-1)
	}
	s.put(guarded.plus(beside), guard, game.White)
	s.intercepted = true
	return s
}

func (w writer) drawDigging(k *rules.Kind) *sketch {
	s := newSketch(w.set, k, 1)
	s.raise(1, left, offset{}, up.plus(right), up.times(2), up.times(2).plus(left))
	s.raise(2, up.plus(left))
	s.raise(3, up)
	return s
}
