package engine

import (
	"math/bits"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// A side that leads hunts the enemy Commander once that has few armed pieces left. What counts then is closing the net
// before the quiet limit. These terms are tuned by matches, since weights that were fitted to results won less often.
const (
	// The hunt begins when the enemy has fewer armed pieces than this, and counts for more as they go.
	huntBelow = 4
	// fullHuntLead is the lead in material at which it counts in full.
	fullHuntLead = 400

	perHunterStep    = 10
	perCommanderStep = 28
	perTileOfRoom    = 7
	perHalvedRoom    = 14
	perStepToEdge    = 28
	perStepToCorner  = 16

	// mostRoom is the room beyond which a Commander counts as free.
	mostRoom = 32
	// farthest is the distance beyond which a hunter is no help.
	farthest = 13
)

// hunt scores the hunt of the side that leads by some material. It reads the armies that evaluate has filled in.
func (e *evaluator) hunt(p *rules.Position, c game.Color, lead int) int {
	leader, trailer := &e.armies[c&1], &e.armies[c.Other()&1]
	if trailer.armed >= huntBelow {
		return 0
	}
	const middle = rules.MaxSide / 2
	goal := p.Royal(c.Other())
	fromSide, fromEnd := fromEdges(p, goal)
	away := int(e.distances.to(p, goal).any[p.Royal(c).Slot()])
	room := roomOf(p, goal, leader.struck.Or(p.Occupied()))

	score := perHunterStep * (farthest*leader.armed - leader.totalDistance)
	score += perCommanderStep * max(farthest-away, 0)
	score += perTileOfRoom * (mostRoom - room)
	score += perHalvedRoom * (bits.Len(mostRoom) - bits.Len(uint(room)))
	score += perStepToEdge * (middle - min(fromSide, fromEnd))
	score += perStepToCorner * (middle - max(fromSide, fromEnd))
	score = score * (huntBelow - trailer.armed) / huntBelow
	return score * min(lead, fullHuntLead) / fullHuntLead
}

// fromEdges is how far a tile is from the nearer side of the board, and from the nearer end.
func fromEdges(p *rules.Position, t rules.Tile) (side, end int) {
	files, ranks := p.Size()
	return min(t.File(), files-1-t.File()), min(t.Rank(), ranks-1-t.Rank())
}

// roomOf counts the tiles to which a piece can walk without touching the barred ones, up to mostRoom.
func roomOf(p *rules.Position, from rules.Tile, barred rules.Set) (room int) {
	move := &p.KindAt(from).Move
	for due := rules.Only(from); due.Any() && room < mostRoom; {
		next := p.Range(due.First(), move).Without(barred)
		barred = barred.Or(next)
		due = due.Rest().Or(next)
		room += next.Count()
	}
	return min(room, mostRoom)
}
