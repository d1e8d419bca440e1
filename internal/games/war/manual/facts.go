// Package manual puts a rule set of War in words and diagrams. It works from the rule set alone, so what it says is
// true for any rule file.
package manual

import (
	"fmt"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// sentences collects those sentences that apply.
type sentences []string

func (s *sentences) add(applies bool, format string, args ...any) {
	if applies {
		*s = append(*s, fmt.Sprintf(format, args...))
	}
}

// Facts puts a piece's rules in words, a sentence each.
func Facts(set *rules.RuleSet, k *rules.Kind) []string {
	var s sentences
	attacks, attack := k.Attack.Exists(), k.Attack.Words()
	alike := charges(k) && attack == k.Move.Words()
	s.add(alike, "Moves and attacks %s.", attack)
	s.add(!alike && k.Move.Exists(), "Moves %s.", k.Move.Words())
	s.add(!k.Move.Exists(), "Never moves.")
	s.add(!alike && charges(k), "Attacks %s.", attack)
	s.add(k.AttackKind == rules.Shell, "Shells %s, over everything, and stays put.", attack)
	s.add(k.AttackKind == rules.Missile, "Strikes %s, over everything, and is used up.", attack)
	s.add(!attacks, "Never attacks.")
	s.addReload(set, k)
	s.add(k.AttacksAnyHeight && !k.Flies, "No height is too steep for its attack.")
	s.add(k.HighGround > 0, "Its range grows by %d for each level that it is above its target.", k.HighGround)
	s.add(k.NeedsSight, "Some piece of its side must see the target.")
	s.addTravel(set, k)
	s.addInterception(set, k)
	s.add(k.Interceptable && (attacks || k.Flies), "Can be intercepted.")
	s.add(k.Digs, "May instead raise or lower an empty neighboring tile by 1.")
	s.add(k.Claims && set.Objectives.Any(), "Wins if it stands on an objective when its side's turn begins.")
	s.add(k.Royal, "Lose it, and you lose the game.")
	return s
}

func charges(k *rules.Kind) bool { return k.Attack.Exists() && k.AttackKind == rules.Charge }

func (s *sentences) addReload(set *rules.RuleSet, k *rules.Kind) {
	unless := ""
	if k.ReloadsBesideRoyal {
		unless = ", unless it fired from beside its " + Royal(set)
	}
	turns := k.Reload / 2
	s.add(turns == 1, "Then it cannot fire on its next turn%s.", unless)
	s.add(turns > 1, "Then it cannot fire for %d turns%s.", turns, unless)
}

func (s *sentences) addTravel(set *rules.RuleSet, k *rules.Kind) {
	var ways []rules.Lines
	if k.Move.Exists() {
		ways = append(ways, k.Move.Lines)
	}
	if charges(k) {
		ways = append(ways, k.Attack.Lines)
	}
	leaps := slices.Contains(ways, rules.Knight)
	followsLines := slices.ContainsFunc(ways, func(lines rules.Lines) bool { return lines != rules.Knight })
	over := []string{"heights"}
	if set.Water.Any() {
		over = append(over, "water")
	}
	if set.Mud.Any() {
		over = append(over, "mud")
	}
	s.add(k.Flies && followsLines, "Flies over %s, but not over enemies.", all(append(over, "friends")))
	s.add(k.Flies && !followsLines, "Flies over %s.", all(over))
	s.add(leaps, "Nothing on the way stops a leap.")
}

func (s *sentences) addInterception(set *rules.RuleSet, k *rules.Kind) {
	if k.Intercepts == 0 {
		return
	}
	howMany, fate := "one", "is destroyed"
	if k.Reusable {
		howMany, fate = "every", "survives"
	}
	what := "air attack"
	onGround := func(k rules.Kind) bool { return k.Interceptable && charges(&k) && !k.Flies }
	if slices.ContainsFunc(set.Kinds, onGround) {
		what = "attack that can be intercepted"
	}
	where := "on its own tile or a neighbor"
	if k.Intercepts > 1 {
		where = fmt.Sprintf("within %d tiles", k.Intercepts)
	}
	s.add(true, "Stops %s %s %s, and %s.", howMany, what, where, fate)
	s.add(k.GuardsPath, "That includes one that only starts there or passes through.")
}

// Royal is the name of the piece whose loss ends the game.
func Royal(set *rules.RuleSet) string {
	if black := set.RoyalKind(game.Black); black == set.RoyalKind(game.White) {
		return black.Title()
	}
	return "royal piece"
}

// Fielded reports whether either army starts with a piece of a kind, given as an index of the rule set's Kinds.
func Fielded(set *rules.RuleSet, kind int) bool { return set.Start().OfKind(kind).Any() }
