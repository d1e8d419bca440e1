package engine

import (
	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

// worthTrying is the moves that a search needs. Any other tile is useless, or no better than a stone beside it.
func worthTrying(p *rules.Position) rules.Cells {
	return rules.Cells{Octagons: p.EmptyOctagons(), Rhombi: p.Crossings().And(p.EmptyRhombi())}
}

// strength says how securely a color's two edges are joined.
type strength uint8

const (
	unconnected strength = iota
	semi                 // a semi-connection: it wins if it moves first
	full                 // a full connection: it wins whoever moves
)

// connection is a proof that a color can join its edges by playing only within the carrier, starting with the key.
type connection struct {
	strength
	key     rules.Move
	carrier rules.Cells
}

// group is stones that are joined, with an edge perhaps, and the empty cells that would add to them.
type group struct {
	touches rules.Cells
	nearby  rules.Set // the empty octagons that touch it or lie diagonally from it
}

// A color has at most every other octagon as a group, beside its edges.
const maxGroups = (rules.MaxSize*rules.MaxSize+1)/2 + 2

// connector finds virtual connections: chains of groups, each linked to the next in two ways that share no cell,
// so that an intrusion into one can be answered in the other. What it finds is certain, but it does not find all.
type connector struct {
	empty  rules.Cells
	tiles  rules.Set
	groups []group
	best   [maxGroups]connection // from the first edge to each group
	queue  [2 * maxGroups]uint8
	buffer [maxGroups]group
}

func (k *connector) groupOf(stones, edge rules.Set) group {
	near := rules.Spread(stones, k.tiles).Or(edge).And(k.empty.Octagons)
	rhombi := rules.Beside(stones).And(k.empty.Rhombi)
	return group{rules.Cells{Octagons: near, Rhombi: rhombi}, rules.Corners(rhombi).And(k.empty.Octagons).Or(near)}
}

func (k *connector) findGroups(p *rules.Position, c game.Color) {
	k.empty = p.Empty()
	k.tiles = p.Tiles(c)
	k.groups = k.buffer[:0]
	left := p.Stones(c)
	// The first two groups are the color's edges.
	for _, edge := range p.Edges[c] {
		stones := rules.Flood(edge, left, k.tiles)
		k.groups = append(k.groups, k.groupOf(stones, edge))
		left = left.Without(stones)
	}
	for left.Any() {
		stones := rules.Flood(rules.Only(left.First()), left, k.tiles)
		k.groups = append(k.groups, k.groupOf(stones, rules.Set{}))
		left = left.Without(stones)
	}
}

// connect finds the strongest connection that it can of a color that has not yet won.
func (k *connector) connect(p *rules.Position, c game.Color) connection {
	k.findGroups(p, c)
	if key, ok := k.shared(&k.groups[0], &k.groups[1], &rules.Cells{}, rules.Set{}); ok {
		// One move wins, so the key must be that move.
		found := connection{strength: semi, key: key}
		found.carrier.Add(key)
		if second, ok := k.shared(&k.groups[0], &k.groups[1], &found.carrier, rules.Set{}); ok {
			found.strength = full
			found.carrier.Add(second)
		}
		return found
	}
	best := k.best[:len(k.groups)]
	for i := range best {
		best[i].strength = unconnected
	}
	best[0] = connection{strength: full}
	queue := append(k.queue[:0], 0)
	for len(queue) > 0 && best[1].strength != full {
		from := queue[0]
		queue = queue[1:]
		for to := 1; to < len(best); to++ {
			if best[to].strength >= best[from].strength || !k.mayLink(&k.groups[from], &k.groups[to]) {
				continue
			}
			longer := k.extend(&best[from], &k.groups[from], &k.groups[to])
			if longer.strength > best[to].strength {
				best[to] = longer
				if to != 1 {
					queue = append(queue, uint8(to))
				}
			}
		}
	}
	return best[1]
}

func (k *connector) mayLink(a, b *group) bool {
	return a.nearby.Meets(b.nearby) || a.touches.Rhombi.Meets(b.touches.Rhombi)
}

// extend adds the link between two groups to a chain. A chain can afford one link that has only one way.
func (k *connector) extend(chain *connection, a, b *group) connection {
	longer := *chain
	key, ok := k.way(a, b, &longer.carrier)
	if !ok {
		return connection{}
	}
	if chain.strength == full {
		longer.key = key
	}
	_, hasSecondWay := k.way(a, b, &longer.carrier)
	if !hasSecondWay {
		longer.strength--
	}
	return longer
}

// way finds a move that links two groups securely without any of the used cells. It adds the cells that it needs.
func (k *connector) way(a, b *group, used *rules.Cells) (rules.Move, bool) {
	if key, ok := k.shared(a, b, used, rules.Set{}); ok {
		used.Add(key)
		return key, true
	}
	keys := a.nearby.And(b.nearby).Without(used.Octagons)
	for rest := keys; rest.Any(); {
		point := rest.First()
		rest = rest.Without(rules.Only(point))
		stone, trial := k.groupOf(rules.Only(point), rules.Set{}), *used
		trial.Add(rules.Stone(point))
		if k.holds(&stone, point, a, &trial, keys) && k.holds(&stone, point, b, &trial, keys) {
			*used = trial
			return rules.Stone(point), true
		}
	}
	return 0, false
}

// holds reports whether a new stone would touch a group, or have two links to it.
func (k *connector) holds(stone *group, at rules.Point, g *group, used *rules.Cells, spare rules.Set) bool {
	if g.touches.Octagons.Has(at) {
		return true
	}
	for range 2 {
		link, ok := k.shared(stone, g, used, spare)
		if !ok {
			return false
		}
		used.Add(link)
	}
	return true
}

// shared finds an unused cell that touches both groups. It takes one of the spare octagons only if it must.
func (k *connector) shared(a, b *group, used *rules.Cells, spare rules.Set) (rules.Move, bool) {
	if rhombi := a.touches.Rhombi.And(b.touches.Rhombi).Without(used.Rhombi); rhombi.Any() {
		return rules.Tile(rhombi.First()), true
	}
	octagons := a.touches.Octagons.And(b.touches.Octagons).Without(used.Octagons)
	if others := octagons.Without(spare); others.Any() {
		octagons = others
	}
	return rules.Stone(octagons.First()), octagons.Any()
}

func (k *connector) winsAtOnce(p *rules.Position) bool {
	k.findGroups(p, p.Turn())
	_, wins := k.shared(&k.groups[0], &k.groups[1], &rules.Cells{}, rules.Set{})
	return wins
}

// verdict is what connections alone say of a position.
type verdict struct {
	decided, wins bool // for the side to move
	key           rules.Move
	// carrier is the winner's or, if the position is not decided, that of the opponent's threat.
	carrier    rules.Cells
	threatened bool
}

// judge looks at a position that is not over.
func (k *connector) judge(p *rules.Position) verdict {
	if own := k.connect(p, p.Turn()); own.strength != unconnected {
		return verdict{decided: true, wins: true, key: own.key, carrier: own.carrier}
	}
	enemy := k.connect(p, p.Turn().Other())
	return verdict{
		decided:    enemy.strength == full,
		threatened: enemy.strength != unconnected,
		key:        enemy.key,
		carrier:    enemy.carrier,
	}
}

// candidates is the moves that may not lose at once: against a threat, only those within its carrier.
func (v *verdict) candidates(p *rules.Position) rules.Cells {
	if v.threatened {
		return worthTrying(p).And(v.carrier)
	}
	return worthTrying(p)
}
