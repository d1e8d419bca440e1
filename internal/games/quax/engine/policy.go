package engine

import (
	_ "embed"
	"slices"
	"sync"
)

// PolicyValues is the number of values that steer playouts. There is one for each ring around the opponent's last stone
// and each place in it. It is the gain from answering at that place, in ten-thousandths of a win.
const PolicyValues = Rings * 9

// elsewhere is the reply that leaves the last stone alone.
const elsewhere = center

const (
	// replyTemperature is the gain that makes a reply e times as likely.
	replyTemperature = 25
	// elsewhereBonus favors playing elsewhere, in units of that.
	elsewhereBonus = 3
)

// Policy is how playouts choose their moves.
type Policy struct {
	// replies has a word for each ring. Its low bits hold 15 places of four bits each, of which a playout draws one.
	// Its top four bits mark the corners at which the ring has a crossing.
	replies [8192]uint64
}

const (
	replyDraws    = 15
	crossingShift = 4 * replyDraws
)

var cornerPlaces = [4]int{0, 2, 5, 7}

//go:embed playouts.txt
var policyText string

var learnedPolicy = sync.OnceValue(func() *Policy { return NewPolicy(embedded(policyText, PolicyValues)) })

// ReplyIndex is where the gain from a reply to a ring is kept.
func ReplyIndex(ring, place int) int {
	ring, place = standardForm(ring, place)
	return ring*9 + place
}

// NewPolicy turns learned values into tables.
func NewPolicy(values Learned) *Policy {
	p := new(Policy)
	for ring := range Rings {
		p.replies[ring] = drawReplies(ring, values)
		for i, corner := range cornerPlaces {
			step := around[corner]
			beside, above := digit(ring, placeOf(step[0], 0)), digit(ring, placeOf(0, step[1]))
			if digit(ring, corner) == enemyDigit && beside == ownDigit && above == ownDigit {
				p.replies[ring] |= 1 << (crossingShift + i)
			}
		}
	}
	return p
}

// drawReplies divides the draws among a ring's replies in proportion to their chances, by the Sainte-Laguë method.
func drawReplies(ring int, values Learned) (draws uint64) {
	var logits [9]int
	for place := range logits {
		logits[place] = -1 << 20
		if place == elsewhere {
			logits[place] = elsewhereBonus * LogitUnit
		} else if digit(ring, place) == emptyDigit {
			logits[place] = int(values[ReplyIndex(ring, place)]) * LogitUnit / replyTemperature
		}
	}
	var given [9]int
	top := slices.Max(logits[:])
	for draw := range replyDraws {
		best, bestQuotient := 0, float32(0)
		for place, logit := range logits {
			if quotient := expMinus(top-logit) / float32(2*given[place]+1); quotient > bestQuotient {
				best, bestQuotient = place, quotient
			}
		}
		given[best]++
		draws |= uint64(best) << (4 * draw)
	}
	return draws
}
