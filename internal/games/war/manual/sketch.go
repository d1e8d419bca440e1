package manual

import (
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/game/rulefile"
	"quarrel/internal/games/war/rules"
)

// Diagram is a small board with the rule set's own pieces on it.
type Diagram struct {
	// Rules starts from that board. It is a rule set of its own, because ground belongs to the rules.
	Rules *rules.RuleSet
	Focus rules.Tile // the piece whose moves are marked
	Aim   rules.Tile // the target of the move that is drawn, or NoTile
}

// offset is a place on a sketch, in files and ranks from its piece.
type offset struct{ files, ranks int }

func (o offset) times(n int) offset    { return offset{o.files * n, o.ranks * n} }
func (o offset) plus(by offset) offset { return offset{o.files + by.files, o.ranks + by.ranks} }

// turned is the offset after a quarter turn clockwise.
func (o offset) turned() offset { return offset{o.ranks, -o.files} }

var (
	up    = offset{0, 1}
	right = offset{1, 0}
	left  = offset{-1, 0}
)

// forward is one step up the board along a reach's lines.
func forward(reach rules.Reach) offset {
	return [...]offset{rules.Straight: up, rules.Diagonal: {1, 1}, rules.AnyLine: up, rules.Knight: {1, 2}}[reach.Lines]
}

// sketch is a diagram in the making, around one of Black's pieces. A rule file can give its pieces any range, so a
// sketch also states what it is meant to show. It becomes a diagram only if the rules agree.
type sketch struct {
	set  *rules.RuleSet
	form *rules.Form
	at   offset // the piece's place, from a1

	reaches, misses []offset // where the piece must be able to act, and where it must not
	aim             *offset
	intercepted     bool // the move to aim must be intercepted
	spoiled         bool // a piece found no room
}

// newSketch puts a piece in the middle of a board that has room for a radius around it.
func newSketch(set *rules.RuleSet, k *rules.Kind, radius int) *sketch {
	radius = min(max(radius, rules.MinSide/2), rules.MaxSide/2)
	return sketchOn(set, k, 2*radius+1, offset{radius, radius})
}

// newLineSketch puts a piece on the first rank of a board that has room for some steps forward along a reach.
func newLineSketch(set *rules.RuleSet, k *rules.Kind, reach rules.Reach, steps int) *sketch {
	side := min(max(steps+1, rules.MinSide), rules.MaxSide)
	if reach.Lines == rules.Diagonal {
		return sketchOn(set, k, side, offset{})
	}
	return sketchOn(set, k, side, offset{side / 2, 0})
}

func sketchOn(set *rules.RuleSet, k *rules.Kind, side int, at offset) *sketch {
	filled := func(mark rune) (grid rulefile.Grid) {
		for range side {
			grid = append(grid, slices.Repeat([]rune{mark}, side))
		}
		return grid
	}
	form := set.Form()
	form.End = rules.EndRules{} // The few pieces of a diagram must not end its game.
	form.Setup, form.Terrain.Heights, form.Terrain.Ground = filled('.'), filled('0'), filled(rules.PlainMark)
	s := &sketch{set: set, form: form, at: at}
	s.put(offset{}, k, game.Black)
	return s
}

// tile is NoTile for a place beyond the board.
func (s *sketch) tile(o offset) rules.Tile {
	place := s.at.plus(o)
	if min(place.files, place.ranks) < 0 || max(place.files, place.ranks) >= len(s.form.Setup) {
		return rules.NoTile
	}
	return rules.TileAt(place.files, place.ranks)
}

func (s *sketch) write(grid rulefile.Grid, mark rune, places []offset) {
	for _, o := range places {
		if t := s.tile(o); t != rules.NoTile {
			grid[t.Rank()][t.File()] = mark
		}
	}
}

func (s *sketch) raise(height int, places ...offset) {
	s.write(s.form.Terrain.Heights, rune('0'+min(height, s.set.MaxHeight)), places)
}

// level gives the whole board one height.
func (s *sketch) level(height int) {
	for _, row := range s.form.Terrain.Heights {
		for file := range row {
			row[file] = rune('0' + height)
		}
	}
}

func (s *sketch) cover(mark rune, places ...offset) { s.write(s.form.Terrain.Ground, mark, places) }

func (s *sketch) put(o offset, k *rules.Kind, c game.Color) {
	t := s.tile(o)
	if k == nil || t == rules.NoTile || s.form.Setup[t.Rank()][t.File()] != '.' {
		s.spoiled = true
		return
	}
	s.form.Setup[t.Rank()][t.File()] = letterOf(k, c)
}

func letterOf(k *rules.Kind, c game.Color) rune {
	if c == game.Black {
		return rune(k.Letter) + 'a' - 'A'
	}
	return rune(k.Letter)
}

// putRoyal gives a color the royal piece that a position needs, unless it has one.
func (s *sketch) putRoyal(c game.Color) {
	isRoyal := func(letter rune) bool {
		return slices.ContainsFunc(s.set.Kinds, func(k rules.Kind) bool { return k.Royal && letterOf(&k, c) == letter })
	}
	if !slices.ContainsFunc(slices.Concat(s.form.Setup...), isRoyal) {
		s.putAside(s.set.RoyalKind(c), c)
	}
}

// putAside puts a piece near its color's corner, and if possible off the lines of the sketch's piece.
func (s *sketch) putAside(k *rules.Kind, c game.Color) {
	var free []offset
	for rank, row := range s.form.Setup {
		for file, letter := range row {
			if letter == '.' && s.form.Terrain.Ground[rank][file] == rules.PlainMark {
				free = append(free, offset{file - s.at.files, rank - s.at.ranks})
			}
		}
	}
	if c == game.White {
		slices.Reverse(free)
	}
	outOfTheWay := func(o offset) bool {
		onLine := o.files == 0 || o.ranks == 0 || o.files == o.ranks || o.files == -o.ranks
		return !onLine && !slices.Contains(s.reaches, o) && !slices.Contains(s.misses, o)
	}
	s.put(free[max(slices.IndexFunc(free, outOfTheWay), 0)], k, c)
}

// diagram is nil unless the sketch is a valid board that shows what it is meant to.
func (s *sketch) diagram() *Diagram {
	s.putRoyal(game.Black)
	s.putRoyal(game.White)
	if s.spoiled {
		return nil
	}
	set, err := s.form.Check()
	if err != nil {
		return nil
	}
	d := &Diagram{Rules: set, Focus: s.tile(offset{}), Aim: rules.NoTile}
	p := set.Start()
	acts := p.Destinations(d.Focus).Or(p.Targets(d.Focus))
	isReached := func(o offset) bool { return s.tile(o) != rules.NoTile && acts.Has(s.tile(o)) }
	isMissed := func(o offset) bool { return !isReached(o) }
	if slices.ContainsFunc(s.reaches, isMissed) || slices.ContainsFunc(s.misses, isReached) {
		return nil
	}
	if s.aim != nil {
		d.Aim = s.tile(*s.aim)
		if p.EffectOf(rules.NewMove(d.Focus, d.Aim, rules.Attack)).Intercepted != s.intercepted {
			return nil
		}
	}
	return d
}
