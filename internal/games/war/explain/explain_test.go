package explain_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/war"
	"quarrel/internal/games/war/rules"
	"quarrel/internal/games/war/wartest"
)

// These checks know only what the page is shown of each state.

type claim = gametest.Claim

const piece = `(the [A-Z][A-Za-z ]+? on [a-k]\d+)`

func view(s game.State) war.View { return s.View().(war.View) }

func kind(s game.State, letter string) war.KindView {
	kinds := s.Rules().View().(war.RulesView).Kinds
	return kinds[slices.IndexFunc(kinds, func(k war.KindView) bool { return k.Letter == letter })]
}

func words(s game.State, letter, tile string) string {
	return "the " + kind(s, letter).Title + " on " + tile
}

func actor(c claim, ply int) string {
	action := view(c.States[ply]).Last
	return words(c.States[0], action.Letter, action.From)
}

func victim(c claim, ply int) string {
	if action := view(c.States[ply]).Last; action.Victim != "" {
		return words(c.States[0], action.VictimLetter, action.Victim)
	}
	return ""
}

// destroys reports whether the side that makes the line's first or second move destroys a piece in it.
func destroys(c claim, first int, piece string) bool {
	for ply := first; ply < len(c.States); ply += 2 {
		spentNext := ply+1 < len(c.States) && view(c.States[ply+1]).Last.Spent && actor(c, ply+1) == piece
		if victim(c, ply) == piece || spentNext {
			return true
		}
	}
	return piece == ""
}

// gain is by how much the mover's lead in material grows over the line.
func gain(c claim) int {
	lead := func(s game.State) (total int) {
		for _, p := range view(s).Pieces {
			if p.Color == c.Mover() {
				total += kind(s, p.Letter).Value
			} else {
				total -= kind(s, p.Letter).Value
			}
		}
		return total
	}
	return lead(c.Last()) - lead(c.States[0])
}

// attacks reports whether the piece that made the reply could destroy another on its next turn.
func attacks(c claim, target string) bool {
	after := view(c.States[2])
	return slices.ContainsFunc(after.Pieces, func(p war.PieceView) bool {
		replied := after.Last.Lands && p.Tile == after.Last.To || p.Tile == after.Last.From
		return replied && slices.ContainsFunc(p.Actions, func(a war.ActionView) bool {
			return a.Victim != "" && words(c.States[0], a.VictimLetter, a.Victim) == target
		})
	})
}

func after(c claim, move string) war.View {
	s, _ := c.States[0].Play(move)
	return view(s)
}

func covered(v war.View, c game.Color) bool {
	return slices.ContainsFunc(v.Pieces, func(p war.PieceView) bool {
		return p.Color == c && slices.Contains(p.Shields, v.Armies[c].Royal)
	})
}

func choices(v war.View, c game.Color) string {
	count := 0
	for _, p := range v.Pieces {
		if p.Color == c {
			count += len(p.Actions)
		}
	}
	return fmt.Sprint(count)
}

func played(c claim) bool { return c.Move(1) == c.Played }
func best(c claim) bool   { return c.Move(1) == c.Best }

func replies(c claim, deed string) bool {
	return deed == "play "+c.Move(2) || deed == "destroy "+victim(c, 2)
}

func turns(word string, plies int) bool {
	return strings.Replace(word, "one", "1", 1) == fmt.Sprint(plies/2)
}

// guard is the piece that intercepts the line's first move, or "".
func guard(c claim) string {
	if first := view(c.States[1]).Last; first.Intercepted {
		return words(c.States[0], first.GuardLetter, first.Guard)
	}
	return ""
}

// endsByClaim reports whether the line ends by the claim of a tile or, for "", by none.
func endsByClaim(c claim, tile string) bool {
	outcome := c.Last().Outcome()
	winner, _ := outcome.Winner()
	stands := slices.ContainsFunc(view(c.Last()).Pieces, func(p war.PieceView) bool {
		return p.Tile == tile && p.Color == winner
	})
	return strings.Contains(outcome.Reason, "claimed") == (tile != "") && (tile == "" || stands)
}

// takesObjective reports whether a ply moves a piece that claims to a tile, and that tile is an objective.
func takesObjective(c claim, ply int, tile string) bool {
	set := c.States[0].Rules().(war.Rules).Set
	claims := slices.ContainsFunc(set.Kinds, func(k rules.Kind) bool {
		return k.Claims && strings.HasPrefix(actor(c, ply), "the "+k.Title()+" on ")
	})
	ground := c.States[0].Rules().View().(war.RulesView).Ground
	return claims && strings.HasSuffix(c.Move(ply), tile) && ground[tile] == "objective"
}

const byClaim = `(?: by claiming (\w+))?`

const price = `(?:, and (?:gets only|can only take back) ` + piece + `(?: for it)?)?`

const action = `(play \S+|destroy the [A-Za-z ]+ on \w+)`

var checks = map[string]func(claim) bool{
	`leaves ` + piece + ` to ` + piece + price: func(c claim) bool {
		return played(c) && victim(c, 2) == c.Words[1] && actor(c, 2) == c.Words[2] &&
			destroys(c, 1, c.Words[3]) && gain(c) < 0
	},
	`lets (\w+) ` + action + ` and go on to win ` + piece + price: func(c claim) bool {
		return played(c) && c.Words[1] == c.Mover().Other().String() && replies(c, c.Words[2]) &&
			destroys(c, 2, c.Words[3]) && destroys(c, 1, c.Words[4]) && gain(c) < 0
	},
	`lets ` + piece + ` ` + action + ` and attack (?:both ` + piece + ` and )?` + piece: func(c claim) bool {
		return played(c) && actor(c, 2) == c.Words[1] && replies(c, c.Words[2]) &&
			(c.Words[3] == "" || attacks(c, c.Words[3])) && attacks(c, c.Words[4])
	},
	`lets ` + piece + ` destroy ` + piece: func(c claim) bool {
		return played(c) && actor(c, 2) == c.Words[1] && victim(c, 2) == c.Words[2]
	},
	`(loses|spends) ` + piece + ` (?:to an interception by|on) ` + piece: func(c claim) bool {
		first := view(c.States[1]).Last
		return played(c) && first.Spent && first.Intercepted == (c.Words[1] == "loses") &&
			actor(c, 1) == c.Words[2] && cmp.Or(guard(c), victim(c, 1)) == c.Words[3] && gain(c) < 0
	},
	`wastes a shell, which ` + piece + ` stops unharmed`: func(c claim) bool {
		before, after := view(c.States[0]), view(c.States[1])
		return played(c) && after.Last.Kind == "shell" && guard(c) == c.Words[1] &&
			len(after.Pieces) == len(before.Pieces)
	},
	`leaves ` + piece + ` to claim its objective`: func(c claim) bool {
		tile := c.Words[1][strings.LastIndex(c.Words[1], " ")+1:]
		return played(c) && len(c.States) == 2 && c.WonBy(c.Mover().Other()) && endsByClaim(c, tile)
	},
	`lets ` + piece + ` threaten to claim (\w+)`: func(c claim) bool {
		return played(c) && actor(c, 2) == c.Words[1] && takesObjective(c, 2, c.Words[2])
	},
	`misses that ` + piece + ` could threaten to claim (\w+)`: func(c claim) bool {
		return best(c) && actor(c, 1) == c.Words[1] && takesObjective(c, 1, c.Words[2])
	},
	`lets \w+ steer for a tiebreak, in which (.*has more material)`: func(c claim) bool {
		return played(c) && c.Last().Outcome() == game.Win(c.Mover().Other(), c.Words[1])
	},
	`misses that ` + piece + ` could (?:destroy|be traded for) ` + piece: func(c claim) bool {
		return best(c) && actor(c, 1) == c.Words[1] && victim(c, 1) == c.Words[2]
	},
	`misses (\S+), which goes on to win ` + piece: func(c claim) bool {
		return best(c) && c.Words[1] == c.Best && destroys(c, 1, c.Words[2]) && gain(c) > 0
	},
	`misses a win in (\w+) moves?` + byClaim + `, starting with (\S+)`: func(c claim) bool {
		return endsByClaim(c, c.Words[2]) && best(c) &&
			c.WonBy(c.Mover()) && turns(c.Words[1], len(c.States)) && c.Words[3] == c.Best
	},
	`lets (\w+) win in (\w+) moves?` + byClaim + `, starting with (\S+)`: func(c claim) bool {
		return played(c) && c.WonBy(c.Mover().Other()) && endsByClaim(c, c.Words[3]) &&
			turns(c.Words[2], len(c.States)-1) && c.Move(2) == c.Words[4]
	},
	`loses at once: (.*)`: func(c claim) bool {
		return played(c) && c.WonBy(c.Mover().Other()) && c.States[1].Outcome().Reason == c.Words[1]
	},
	`(?:ends the game in a draw:|lets \w+ steer for a draw, in which) (.*)`: func(c claim) bool {
		return played(c) && c.Last().Outcome() == game.Draw(c.Words[1])
	},
	`leaves ` + piece + ` without cover from the air`: func(c claim) bool {
		now := after(c, c.Played)
		return strings.HasSuffix(c.Words[1], now.Armies[c.Mover()].Royal) &&
			covered(view(c.States[0]), c.Mover()) && !covered(now, c.Mover())
	},
	`leaves \w+'s army (\d+) moves to choose from, where (\S+) leaves (\d+)`: func(c claim) bool {
		return choices(after(c, c.Played), c.Mover()) == c.Words[1] &&
			choices(after(c, c.Words[2]), c.Mover()) == c.Words[3]
	},
	`is slower than (\S+), in the engine's judgment`: func(c claim) bool { return best(c) && c.Words[1] == c.Best },
}

func TestEveryReasonIsBorneOut(t *testing.T) {
	used := map[string]int{}
	for seed := range uint64(8) {
		set, _ := game.BuiltInRules(war.Game{}, []string{"standard", "skirmish", "rulebook"}[seed%3])
		if seed%2 == 1 {
			set = wartest.RandomRules(t, seed)
		}
		maps.Copy(used, gametest.CheckClaims(t, set.Start(), seed, 150, checks))
	}
	// Endings are rare in whole games.
	rulebook, _ := game.BuiltInRules(war.Game{}, "rulebook")
	for seed := range uint64(80) {
		armies := []string{"2IC1/5/2I2/5/mc3", "2T1C/5/1b3/4B/ct3"}[seed%2]
		quietPlies := []string{"0", "96"}[seed/2%2]
		start, err := rulebook.SetUp(armies + " 00000/00000/00000/00000/00000 b - " + quietPlies)
		if err != nil {
			t.Fatal(err)
		}
		maps.Copy(used, gametest.CheckClaims(t, start, seed, 6, checks))
	}
	options := wartest.Rules(t, "end.tiebreak = 'material'\npieces.air_defense.reusable = true")
	for seed := range uint64(60) {
		position := []string{"2DIC/5/1I3/1aa2/c4 %s 0", "3IC/5/3T1/1t3/c4 %s 96"}[seed%2]
		start, err := options.SetUp(fmt.Sprintf(position, "00000/00000/00000/00000/00000 b -"))
		if err != nil {
			t.Fatal(err)
		}
		maps.Copy(used, gametest.CheckClaims(t, start, seed, 4, checks))
	}
	bridges, _ := game.BuiltInRules(war.Game{}, "bridges")
	for seed := range uint64(4) {
		maps.Copy(used, gametest.CheckClaims(t, bridges.Start(), seed, 80, checks))
	}
	for pattern := range checks {
		if used[pattern] == 0 {
			t.Errorf("no reason was of the kind %s", pattern)
		}
	}
}
