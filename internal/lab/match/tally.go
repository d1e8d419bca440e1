package match

import (
	"slices"
	"strconv"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/stats"
)

// Repeated pairs do not make a sample larger, so an SPRT gives up after this many in a row.
const maxRepeatedPairs = 100

// Results counts games from one side's point of view.
type Results struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

func (r *Results) add(halfPoints int) {
	switch halfPoints {
	case 0:
		r.Losses++
	case 1:
		r.Draws++
	default:
		r.Wins++
	}
}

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
	bySeat := [2]*Results{&s.FirstSeat, &s.SecondSeat}
	byColor := [2]*Results{&s.Black, &s.White}
	bySeat[seat].add(halfPoints)
	byColor[c].add(halfPoints)
}

// Adjudicated counts the games that were ended by their bots' scores.
type Adjudicated struct {
	Resigned int `json:"resigned"`
	Drawn    int `json:"drawn"`
}

func (a *Adjudicated) add(r Result) {
	switch {
	case !r.Adjudicated:
	case r.Outcome.Result == game.Drawn:
		a.Drawn++
	default:
		a.Resigned++
	}
}

type botTally struct {
	Results
	Sides
	forfeits, turns int
	overruns        int
	thinking        time.Duration
	engines         *EngineLog
}

type pairingTally struct {
	bots [2]int
	Results
	sample stats.PairSample
	// The first game of a pair that is waiting for its second.
	firstPoints int
	firstKey    uint64
}

// Tally adds up a match.
type Tally struct {
	match       *Match
	games       int
	timedGames  int // in which overruns were counted
	sides       Sides
	adjudicated Adjudicated
	// withoutSearches counts the games that were saved before their searches were asked for.
	withoutSearches int
	bots            []botTally
	pairings        []pairingTally

	seenGames     map[uint64]bool
	seenPairs     map[[2]uint64]bool
	repeatsInARow int
	decision      stats.Decision
}

func newTally(m *Match) *Tally {
	bots := make([]botTally, len(m.Bots))
	for i, name := range m.Names() {
		bots[i].engines = NewEngineLog(name, m.Bots[i].Identify(nil))
	}
	return &Tally{
		match: m, bots: bots, decision: stats.Undecided,
		pairings:  game.Map(m.pairings(), func(bots [2]int) pairingTally { return pairingTally{bots: bots} }),
		seenGames: map[uint64]bool{}, seenPairs: map[[2]uint64]bool{},
	}
}

func (t *Tally) add(g Game) {
	t.games++
	if g.Overruns != nil {
		t.timedGames++
	}
	t.adjudicated.add(g.Result)
	var halfPoints [2]int
	for _, seat := range []game.Seat{game.First, game.Second} {
		c := g.ColorOf(seat)
		halfPoints[seat] = int(2 * Points(g.Outcome, c))
		t.sides.add(seat, c, halfPoints[seat])

		bot := &t.bots[g.Bots[seat]]
		bot.Sides.add(seat, c, halfPoints[seat])
		bot.Results.add(halfPoints[seat])
		bot.engines.Add(g.Engines[seat])
		bot.thinking += g.Thinking[seat]
		bot.turns += g.Turns[seat]
		if g.Overruns != nil {
			bot.overruns += g.Overruns[seat]
		}
		if g.Forfeit && halfPoints[seat] == 0 {
			bot.forfeits++
		}
	}
	key := g.Fingerprint()
	t.seenGames[key] = true
	t.addToPairing(g.Bots, halfPoints, key)
}

func (t *Tally) addToPairing(seated, points [2]int, gameKey uint64) {
	bots := [2]int{min(seated[0], seated[1]), max(seated[0], seated[1])}
	index := slices.IndexFunc(t.pairings, func(p pairingTally) bool { return p.bots == bots })
	p := &t.pairings[index]
	if seated == bots {
		p.add(points[game.First])
		p.firstPoints = points[game.First]
		p.firstKey = gameKey ^ Fingerprint(strconv.Itoa(index))
		return
	}
	p.add(points[game.Second])
	p.sample.Pairs[p.firstPoints+points[game.Second]]++
	key := [2]uint64{p.firstKey, gameKey}
	if t.seenPairs[key] {
		p.sample.Repeated++
		t.repeatsInARow++
	} else {
		t.seenPairs[key] = true
		t.repeatsInARow = 0
	}
	if t.match.SPRT != nil {
		t.decision = t.match.SPRT.Decide(p.sample)
	}
}

// remaining is the most games that the match still needs, of those up to an end.
func (t *Tally) remaining(end int) int {
	if test := t.match.SPRT; test != nil {
		gaveUp := t.repeatsInARow >= maxRepeatedPairs || test.Stalled(t.pairings[0].sample)
		if gaveUp || t.decision != stats.Undecided {
			return 0
		}
	}
	return end - t.games
}
