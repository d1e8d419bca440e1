package engine

import (
	"math/bits"

	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

// generator is the wyrand generator, which a playout can inline.
type generator uint64

func (d *generator) next() uint64 {
	*d += 0xa0761d6478bd642f
	high, low := bits.Mul64(uint64(*d), uint64(*d)^0xe7037ed1a0b428db)
	return high ^ low
}

// below scales 16 random bits to a number under n.
func below(random uint64, n int) uint { return uint(uint16(random)) * uint(n) >> 16 }

// noStone is a last move that calls for no reply.
const noStone = rules.Swap

// Choice is a reply that a playout made.
type Choice struct {
	Color game.Color
	Ring  int
	Place int
}

// playout fills a board, and finds the winner: a full board has exactly one.
type playout struct {
	board
	policy    *Policy
	generator generator
	// choices is not nil while the policy is being learned. Replies are then tried at random now and then.
	choices []Choice
}

// run plays on from a color's turn. The opponent has just played last.
func (o *playout) run(c game.Color, last rules.Move) (winner game.Color) {
	for {
		v := &views[c&1]
		random := o.generator.next()
		reply := uint64(elsewhere)
		if last < rules.Points {
			ring := o.pattern(v, last.Point()) - enemyDigit*Rings
			entry := o.policy.replies[ring%8192]
			if entry>>crossingShift != 0 {
				c = o.takeCrossings(c, last.Point(), entry>>crossingShift, random)
				last = noStone
				continue
			}
			draw := below(random, replyDraws)
			reply = entry >> (4 * draw & 63) & 15
			if o.choices != nil {
				reply = o.explore(c, int(ring), reply)
			}
		}
		if o.count == 0 {
			break
		}
		point := o.empties[uint8(below(random>>16, o.count))]
		if answer := last.Point() + v.steps[reply%16]; reply != elsewhere {
			point = answer
		}
		o.putStone(point, c)
		c, last = c.Other(), rules.Stone(point)
	}
	if o.blackConnects() {
		return game.Black
	}
	return game.White
}

// takeCrossings has the colors take turns at the rhombi where a stone has just completed a crossing.
// It returns the color to move after that.
func (o *playout) takeCrossings(c game.Color, stone rules.Point, corners, random uint64) game.Color {
	v := &views[c&1]
	for i := range uint64(4) {
		corner := (i + random>>48) % 4
		if corners>>corner&1 == 0 {
			continue
		}
		far := stone + v.steps[cornerPlaces[corner]]
		tile := rules.Tile(rules.PointAt(min(stone.File(), far.File()), min(stone.Rank(), far.Rank())))
		if o.owner(tile) == 0 {
			o.mark(tile, c)
			c = c.Other()
		}
	}
	return c
}

// fillOldCrossings gives each open crossing to a random color, except those that the last move made.
func (o *playout) fillOldCrossings(last rules.Move) {
	lastRow, lastShift := locate(last)
	for y := uint(border); y < uint(o.size+border-1); y++ {
		low, high := o.rows[y%tileRows], o.rows[(y+1)%tileRows]
		// A crossing is a rhombus where one color has the rising diagonal, and the other the falling one.
		rising, falling := low&(high>>2), (low>>2)&high
		crossings := (rising&(falling>>1) | (rising>>1)&falling) & evenBits
		tiles := o.rows[tileRows+y%tileRows]
		open := crossings &^ (tiles | tiles>>1)
		if last < rules.Points && (y == lastRow || y+1 == lastRow) {
			open &^= 0b0101 << (lastShift - 2) // the rhombi to the left and right of that stone
		}
		if open != 0 {
			randomBits := o.generator.next()
			o.rows[tileRows+y%tileRows] |= open&randomBits | (open&^randomBits)<<1
		}
	}
}

// explore replaces a quarter of the replies with random ones, and records the choice.
func (o *playout) explore(c game.Color, ring int, reply uint64) uint64 {
	random := o.generator.next()
	if random%4 == 0 {
		reply = uint64(below(random>>8, elsewhere+1))
		if digit(ring, int(reply)) != emptyDigit {
			reply = elsewhere
		}
	}
	o.choices = append(o.choices, Choice{Color: c, Ring: ring, Place: int(reply)})
	return reply
}

// Practice plays games from a position by a policy, and reports the choices and the winner of each.
func Practice(
	p *rules.Position, policy *Policy, seed uint64, games int, report func(choices []Choice, winner game.Color),
) {
	var start board
	start.load(p)
	o := playout{policy: policy, generator: generator(seed), choices: []Choice{}}
	for range games {
		o.board, o.choices = start, o.choices[:0]
		winner := o.run(p.Turn(), noStone)
		report(o.choices, winner)
	}
}
