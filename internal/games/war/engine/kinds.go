package engine

import (
	"cmp"
	"math"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// A piece's worth is fitted from these traits. Its nominal value is not used, since a designer may have guessed it.
const (
	traitExists = iota
	traitSpeed
	traitFlies
	traitCharge
	traitChargeRange
	traitShell
	traitShellReady
	traitMissile
	traitStoppable
	traitGuards
	traitDigs
	traitUnarmed
	traitOneColor // it can reach only some of the tiles, like a bishop
	traits
)

var traitNames = [traits]string{
	"exists", "speed", "flies", "charge", "charge_range", "shell", "shell_ready", "missile",
	"stoppable", "guards", "digs", "unarmed", "one_color",
}

// traitScale is a trait's unit.
const traitScale = 16

// kind is what the evaluation knows of a kind of piece.
type kind struct {
	*rules.Kind
	index    int
	role     role
	straight bool // it moves only along ranks and files
	traits   [traits]int
	worth    pair
	value    int // in points of score, for ordering and exchanges
	// In order of value, the kinds before lesser are worth clearly less, and those from greater on clearly more.
	lesser, greater int
	overGround      bool // heights can stop its attack
	// By its tile, on level ground: what it has in range, and what it can have after a move.
	ranges, afterMove [rules.TileSlots]rules.Set
}

// term is the index of the kind's own weights.
func (k *kind) term() int { return termPiece + int(k.Letter-'A') }

// seenShare is about how many of the tiles in its range a gun that needs sight can fire at.
const seenShare = 0.8

// royalValue outweighs any exchange.
const royalValue = 10_000

func roleOf(k *rules.Kind) role {
	switch {
	case k.Royal:
		return roleRoyal
	case !k.Attack.Exists() && k.Intercepts > 0:
		return roleGuard
	case !k.Attack.Exists():
		return roleWorker
	case k.AttackKind == rules.Shell:
		return roleGun
	case k.AttackKind == rules.Missile:
		return roleMissile
	case k.Flies:
		return roleFlyer
	case k.Attack.Max > 1:
		return roleRunner
	default:
		return roleFoot
	}
}

// describeKinds lists the kinds of a rule set, the least valuable first.
func describeKinds(set *rules.RuleSet, weights *Weights) []kind {
	start, kinds := set.Start(), make([]kind, len(set.Kinds))
	for i := range kinds {
		k := &kinds[i]
		k.Kind, k.index = &set.Kinds[i], i
		k.role = roleOf(k.Kind)
		k.straight = k.Move.Lines == rules.Straight
		k.overGround = !k.Flies && k.AttackKind == rules.Charge && !k.AttacksAnyHeight
		for from := range start.Tiles().All() {
			k.ranges[from] = k.Attack.From(from)
			for to := range k.Move.From(from).And(start.Tiles()).All() {
				k.afterMove[from] = k.afterMove[from].Or(k.Attack.From(to))
			}
		}
		if k.Royal {
			k.value = royalValue
			continue
		}
		k.traits = measureTraits(start, k.Kind)
		for trait, amount := range k.traits {
			k.worth += makePair(weights[termTrait+trait]) * pair(amount)
		}
		k.worth += makePair(weights[k.term()]) * traitScale
		var exchanged pair
		for trait, amount := range k.traits {
			exchanged += makePair(weights[termValue+trait]) * pair(amount)
		}
		full, ending := cmp.Or(exchanged, k.worth).split()
		k.value = max((full+ending)/2/WeightUnit, 10)
	}
	slices.SortStableFunc(kinds, func(a, b kind) int { return a.value - b.value })
	for i := range kinds {
		for j := range kinds {
			other := &kinds[j]
			if clearlyLess(other.value, kinds[i].value) {
				kinds[i].lesser++
			}
			if !clearlyLess(kinds[i].value, other.value) {
				kinds[i].greater++
			}
		}
	}
	return kinds
}

func clearlyLess(a, b int) bool { return 5*a < 4*b }

// inRange is about what a piece could attack from a tile, if no other stood in its way.
func (k *kind) inRange(p *rules.Position, from rules.Tile) rules.Set {
	if k.overGround {
		return k.ranges[from.Slot()].And(p.Open(from))
	}
	return k.ranges[from.Slot()]
}

func measureTraits(start *rules.Position, k *rules.Kind) (t [traits]int) {
	// More reach is worth more, but less and less so. A square root rounds alike on every processor.
	root := func(amount float64) int { return int(traitScale * math.Sqrt(amount)) }
	flag := func(on bool) int {
		if on {
			return traitScale
		}
		return 0
	}
	guards, stoppable := 0, 0
	for tile := range start.Army(game.White).All() {
		if start.KindAt(tile).Intercepts > 0 {
			guards++
		}
		if start.KindAt(tile).Interceptable {
			stoppable++
		}
	}
	cover := meanReach(start, &k.Attack)
	if k.NeedsSight {
		cover *= seenShare
	}
	t[traitExists] = traitScale
	t[traitSpeed] = root(meanReach(start, &k.Move))
	t[traitFlies] = flag(k.Flies)
	t[traitDigs] = flag(k.Digs)
	t[traitUnarmed] = flag(!k.Attack.Exists())
	t[traitOneColor] = flag(k.Move.Lines == rules.Diagonal || k.Move.Min > 1 && k.Move.Min == k.Move.Max)
	t[traitStoppable] = flag(k.Interceptable && guards > 0 && k.Attack.Exists())
	t[traitGuards] = root(float64(min(k.Intercepts, 4) * min(stoppable, 5)))
	if k.Reusable {
		t[traitGuards] *= 2
	}
	switch k.AttackKind {
	case rules.Charge:
		t[traitCharge] = root(cover)
		t[traitChargeRange] = root(float64(max(min(k.Attack.Max, 6)-1, 0)))
	case rules.Shell:
		t[traitShell] = root(cover)
		t[traitShellReady] = root(cover) / (1 + k.Reload/2)
	case rules.Missile:
		t[traitMissile] = root(cover)
	}
	return t
}

// meanReach is the mean number of tiles in a reach, over the battlefield with no pieces on it.
func meanReach(p *rules.Position, reach *rules.Reach) float64 {
	total := 0
	for from := range p.Tiles().All() {
		total += p.Range(from, reach).Count()
	}
	return float64(total) / float64(p.Tiles().Count())
}
