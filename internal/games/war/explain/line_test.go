package explain_test

import (
	"slices"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/grid"
	"quarrel/internal/games/war"
)

// This file works claims out on what the page is shown of each state. It shares no code with the coach.

type claim = gametest.Claim

func view(s game.State) war.View { return s.View().(war.View) }

func kind(s game.State, letter string) war.KindView {
	kinds := s.Rules().View().(war.RulesView).Kinds
	return kinds[slices.IndexFunc(kinds, func(k war.KindView) bool { return k.Letter == letter })]
}

// name is what a reason must call a piece of some state: by its tile on the board that the player sees.
func name(c claim, s game.State, letter, tile string) string {
	for ; s != c.States[0]; s = s.Previous() {
		if last := view(s).Last; last.Lands && last.To == tile {
			tile = last.From
		}
	}
	if c.Played != "" {
		if played := view(c.States[1]).Last; played.Lands && played.From == tile {
			tile = played.To
		}
	}
	return "the " + kind(s, letter).Title + " on " + tile
}

// isCalled also takes a name without a tile.
func isCalled(full, called string) bool {
	return full == called || strings.HasPrefix(full, called+" on ")
}

// actor, victim and guard name the pieces of the move that led to a state, or are "".
func actor(c claim, s game.State) string {
	return name(c, s.Previous(), view(s).Last.Letter, view(s).Last.From)
}

func victim(c claim, s game.State) string {
	if last := view(s).Last; last.Victim != "" {
		return name(c, s.Previous(), last.VictimLetter, last.Victim)
	}
	return ""
}

func guard(c claim, s game.State) string {
	if last := view(s).Last; last.Intercepted {
		return name(c, s.Previous(), last.GuardLetter, last.Guard)
	}
	return ""
}

func find(c claim, s game.State, called string) (war.PieceView, bool) {
	pieces := view(s).Pieces
	i := slices.IndexFunc(pieces, func(p war.PieceView) bool { return name(c, s, p.Letter, p.Tile) == called })
	if i < 0 {
		return war.PieceView{}, false
	}
	return pieces[i], true
}

// attacksOn lists the moves by which one piece, or any for "", would destroy another if it were to move.
func attacksOn(c claim, s game.State, target, attacker string) (found []war.ActionView) {
	for _, p := range view(s).Pieces {
		for _, a := range p.Actions {
			if a.Victim != "" && name(c, s, a.VictimLetter, a.Victim) == target &&
				(attacker == "" || isCalled(name(c, s, p.Letter, p.Tile), attacker)) {
				found = append(found, a)
			}
		}
	}
	return found
}

func isAttacked(c claim, s game.State, target, attacker string) bool {
	return len(attacksOn(c, s, target, attacker)) > 0
}

func isInLineOfFire(c claim, s game.State, target, gun string) bool {
	return slices.ContainsFunc(attacksOn(c, s, target, gun), func(a war.ActionView) bool {
		return kind(s, a.Letter).Fires
	})
}

// protects reports whether a piece intercepts on another's tile, or covers it.
func protects(c claim, s game.State, guard, ward string) bool {
	for _, p := range view(s).Pieces {
		w, ok := find(c, s, ward)
		// A piece can also guard along a line that only the attacker blocks, or by meeting it on its way.
		if ok && isCalled(name(c, s, p.Letter, p.Tile), guard) && p.Color == w.Color &&
			(slices.Contains(p.Covers, w.Tile) || len(p.Shields) > 0 || isInReach(s, p, w.Tile)) {
			return true
		}
	}
	return false
}

func isInReach(s game.State, p war.PieceView, tile string) bool {
	return slices.Contains(kind(s, p.Letter).Attacks, offset(p.Tile, tile))
}

func offset(from, to string) [2]int {
	file, rank, _, _ := grid.CutName(from)
	toFile, toRank, _, _ := grid.CutName(to)
	return [2]int{toFile - file, toRank - rank}
}

func height(s game.State, tile string) int {
	tiles := view(s).Tiles
	return tiles[slices.IndexFunc(tiles, func(t war.TileView) bool { return t.Name == tile })].Height
}

// standsTooLow reports whether a piece has a tile within its reach, but for the height.
func standsTooLow(c claim, s game.State, called, tile string) bool {
	p, ok := find(c, s, called)
	return ok && isInReach(s, p, tile) && !slices.Contains(p.Covers, tile) && height(s, p.Tile) < height(s, tile)
}

// cannotRun reports whether a piece of the side to move is attacked after each of its moves, unless that takes a piece.
func cannotRun(c claim, s game.State, called string) bool {
	p, ok := find(c, s, called)
	return ok && isAttacked(c, s, called, "") && !slices.ContainsFunc(p.Actions, func(a war.ActionView) bool {
		return !a.Spent && !isAttacked(c, gametest.Play(c.T, s, a.Move), called, "")
	})
}

// lineAfter is the rest of the line in which a state stands, with the exchanges that the engine's line leaves open.
func lineAfter(c claim, s game.State) []game.State {
	if i := slices.Index(c.States, s); i >= 0 {
		return c.States[i:]
	}
	return c.BestStates[slices.Index(c.BestStates, s):]
}

// falls reports whether a piece is destroyed later in a state's line, or is under attack where that line stops.
func falls(c claim, s game.State, called string) bool {
	isShown := slices.Contains(c.States, s)
	return slices.ContainsFunc(lineAfter(c, s), func(later game.State) bool {
		return victim(c, later) == called || !isShown && isAttacked(c, later, called, "")
	}) || !isShown && len(lineAfter(c, s)) > 0 && opensExchange(c, s)
}

// opensExchange holds where a line that is not shown stops with attacks on the board, which may uncover more.
func opensExchange(c claim, s game.State) bool {
	rest := lineAfter(c, s)
	return slices.ContainsFunc(view(rest[min(len(rest), 8)-1]).Pieces, func(p war.PieceView) bool {
		return slices.ContainsFunc(p.Actions, func(a war.ActionView) bool { return a.Victim != "" })
	})
}

func canBeTakenBack(c claim, s game.State) bool {
	return isAttacked(c, s, actor(c, s), "") && !s.Outcome().Over()
}

// isFree reports whether a capture costs nothing: whatever could take back would be used up, or be taken in its turn.
func isFree(c claim, s game.State) bool {
	pays := func(a war.ActionView) bool {
		return !a.Spent && !canBeTakenBack(c, gametest.Play(c.T, s, a.Move))
	}
	return s.Outcome().Over() || !view(s).Last.Spent && !slices.ContainsFunc(attacksOn(c, s, actor(c, s), ""), pays)
}

// endsByClaim reports whether a line ends by the claim of a tile or, for "", by none.
func endsByClaim(end game.State, tile string) bool {
	winner, _ := end.Outcome().Winner()
	stands := slices.ContainsFunc(view(end).Pieces, func(p war.PieceView) bool {
		return p.Tile == tile && p.Color == winner
	})
	return strings.Contains(end.Outcome().Reason, "claimed") == (tile != "") && (tile == "" || stands)
}

func takesObjective(s game.State, tile string) bool {
	last := view(s).Last
	return kind(s, last.Letter).Claims && last.To == tile &&
		s.Rules().View().(war.RulesView).Ground[tile] == "objective"
}

func hasAirCover(s game.State, c game.Color) bool {
	v := view(s)
	return slices.ContainsFunc(v.Pieces, func(p war.PieceView) bool {
		return p.Color == c && slices.Contains(p.Shields, v.Armies[c].Royal)
	})
}
