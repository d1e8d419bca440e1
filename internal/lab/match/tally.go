package match

import (
	"slices"
	"strconv"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/stats"
)

// An SPRT learns nothing from repeated pairs, so it gives up after this many in a row.
const maxRepeatedPairs = 100

// Results counts games from one side's point of view.
type Results struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

func (r *Results) add(halfPoints int) { *[]*int{&r.Losses, &r.Draws, &r.Wins}[halfPoints]++ }

// Games is the number of games.
func (r Results) Games() int { return r.Wins + r.Draws + r.Losses }

// Score is the share of the points, or a half before any game.
func (r Results) Score() float64 {
	if r.Games() == 0 {
		return 0.5
	}
	return (float64(r.Wins) + float64(r.Draws)/2) / float64(r.Games())
}

// Sides splits games by seat, and by the color held at the end.
type Sides struct {
	FirstSeat  Results `json:"first_seat"`
	SecondSeat Results `json:"second_seat"`
	Black      Results `json:"black"`
	White      Results `json:"white"`
}

func (s *Sides) add(seat game.Seat, c game.Color, halfPoints int) {
	[]*Results{&s.FirstSeat, &s.SecondSeat}[seat].add(halfPoints)
	[]*Results{&s.Black, &s.White}[c].add(halfPoints)
}

type botTally struct {
	Results
	Sides
	forfeits, turns int
	thinking        time.Duration
}

type pairingTally struct {
	bots [2]int
	Results
	pairs    stats.Pairs // of distinct pairs
	repeated int
	// The first game of a pair that is waiting for its second.
	firstPoints int
	firstKey    uint64
}

// Tally adds up a match.
type Tally struct {
	match    *Match
	games    int
	sides    Sides
	bots     []botTally
	pairings []pairingTally

	seenGames    map[uint64]bool
	seenPairs    map[[2]uint64]bool
	repeatedLast int
	decision     stats.Decision
}

func newTally(m *Match) *Tally {
	return &Tally{
		match: m, bots: make([]botTally, len(m.Bots)), decision: stats.Undecided,
		pairings:  game.Map(m.pairings(), func(bots [2]int) pairingTally { return pairingTally{bots: bots} }),
		seenGames: map[uint64]bool{}, seenPairs: map[[2]uint64]bool{},
	}
}

func (t *Tally) add(r Result) {
	t.games++
	points := [2]int{1, 1}
	if winner, won := r.Outcome.Winner(); won {
		points = [2]int{0, 2}
		if r.colorOf(game.First) == winner {
			points = [2]int{2, 0}
		}
	}
	for _, seat := range []game.Seat{game.First, game.Second} {
		bot, c := &t.bots[r.Bots[seat]], r.colorOf(seat)
		t.sides.add(seat, c, points[seat])
		bot.Sides.add(seat, c, points[seat])
		bot.Results.add(points[seat])
		bot.thinking, bot.turns = bot.thinking+r.Thinking[seat], bot.turns+r.Turns[seat]
		if r.Forfeit && points[seat] == 0 {
			bot.forfeits++
		}
	}
	key := Fingerprint(append(slices.Concat(r.Opening, r.Moves), string(r.Outcome.Result))...)
	t.seenGames[key] = true
	t.addToPairing(r.Bots, points, key)
}

func (t *Tally) addToPairing(seated, points [2]int, gameKey uint64) {
	bots := [2]int{min(seated[0], seated[1]), max(seated[0], seated[1])}
	index := slices.IndexFunc(t.pairings, func(p pairingTally) bool { return p.bots == bots })
	p := &t.pairings[index]
	if seated == bots {
		p.add(points[game.First])
		p.firstPoints, p.firstKey = points[game.First], gameKey^Fingerprint(strconv.Itoa(index))
		return
	}
	p.add(points[game.Second])
	// A pair that repeats an earlier one is no new evidence.
	key := [2]uint64{p.firstKey, gameKey}
	if t.seenPairs[key] {
		p.repeated++
		t.repeatedLast++
		return
	}
	t.seenPairs[key], t.repeatedLast = true, 0
	p.pairs[p.firstPoints+points[game.Second]]++
	if t.match.SPRT != nil {
		t.decision = t.match.SPRT.Decide(p.pairs)
	}
}

// settled reports whether an SPRT has ended the match.
func (t *Tally) settled() bool {
	return t.decision != stats.Undecided || t.match.SPRT != nil && (t.repeatedLast >= maxRepeatedPairs || t.match.SPRT.Stalled(t.pairings[0].pairs))
}
