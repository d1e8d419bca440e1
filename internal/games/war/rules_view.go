package war

import (
	"fmt"

	"quarrel/internal/games/war/rules"
)

// RulesView is what the page needs to draw and explain a rule set.
type RulesView struct {
	Kinds []KindView `json:"kinds"`
	rules.TerrainRules
	rules.EndRules
	// No move changes the ground, so it is here and not in each position's view. Plain tiles are left out.
	Ground map[string]Ground `json:"ground,omitempty"`
}

// Ground is a kind of tile other than plain.
type Ground string

// Values lists the kinds.
func (Ground) Values() []string { return []string{"water", "mud", "objective"} }

// KindView is a piece's card.
type KindView struct {
	Name   string `json:"name"` // its key in the rule file
	Title  string `json:"title"`
	Letter string `json:"letter"`
	Value  int    `json:"value"`
	// Silhouette is empty for the usual one, which goes by the name.
	Silhouette string   `json:"silhouette,omitempty"`
	Facts      []string `json:"facts"` // its rules, a sentence each
	// The card's diagram shows where it acts on an empty board, in files and ranks from the piece.
	Moves   [][2]int `json:"moves,omitempty"`
	Attacks [][2]int `json:"attacks,omitempty"`
	Fires   bool     `json:"fires,omitempty"`   // its attack passes over everything
	Shields int      `json:"shields,omitempty"` // a radius
	Digs    bool     `json:"digs,omitempty"`
}

func (r Rules) View() any {
	set := r.Set
	view := RulesView{TerrainRules: set.TerrainRules, EndRules: set.EndRules, Ground: groundOf(set)}
	for i := range set.Kinds {
		k := &set.Kinds[i]
		view.Kinds = append(view.Kinds, KindView{
			Name: k.Name, Title: k.Title(), Letter: string(k.Letter), Value: k.Value, Facts: facts(k),
			Silhouette: k.Silhouette.Word(),
			Moves:      offsets(&k.Move), Attacks: offsets(&k.Attack),
			Fires: k.AttackKind != rules.Charge, Shields: k.Intercepts, Digs: k.Digs,
		})
	}
	return view
}

func groundOf(set *rules.RuleSet) map[string]Ground {
	ground := map[string]Ground{}
	for kind, tiles := range map[Ground]rules.Set{"water": set.Water, "mud": set.Mud, "objective": set.Objectives} {
		for t := range tiles.All() {
			ground[t.String()] = kind
		}
	}
	return ground
}

// offsets lists the tiles in reach from the middle of the largest board. A card has no room for farther ones.
func offsets(reach *rules.Reach) (cells [][2]int) {
	const middle = rules.MaxSide / 2
	for t := range reach.From(rules.TileAt(middle, middle)).All() {
		cells = append(cells, [2]int{t.File() - middle, t.Rank() - middle})
	}
	return cells
}

// facts puts a piece's rules in words.
func facts(k *rules.Kind) []string {
	var sentences []string
	say := func(applies bool, format string, args ...any) {
		if applies {
			sentences = append(sentences, fmt.Sprintf(format, args...))
		}
	}
	attacks, attack := k.Attack.Exists(), k.Attack.Words()
	alike := attacks && k.AttackKind == rules.Charge && attack == k.Move.Words()
	say(alike, "Moves and attacks %s.", attack)
	say(!alike && k.Move.Exists(), "Moves %s.", k.Move.Words())
	say(!k.Move.Exists(), "Never moves.")
	say(!alike && attacks && k.AttackKind == rules.Charge, "Attacks %s.", attack)
	say(k.AttackKind == rules.Shell, "Shells %s, over everything, and stays put.", attack)
	say(k.AttackKind == rules.Missile, "Strikes %s, over everything, and is used up.", attack)
	say(!attacks, "Never attacks.")
	say(k.Reload/2 == 1, "Then it cannot fire on its next turn.")
	say(k.Reload/2 > 1, "Then it cannot fire for %d turns.", k.Reload/2)
	say(k.Flies, "Flies over heights and friends, but not over enemies.")
	say(k.Intercepts == 1, "Stops one air attack on its own tile or a neighbor, and is destroyed.")
	say(k.Intercepts > 1, "Stops one air attack within %d tiles, and is destroyed.", k.Intercepts)
	say(k.Interceptable && (attacks || k.Flies), "Can be intercepted.")
	say(k.Digs, "May instead raise or lower an empty neighboring tile by 1.")
	say(k.Royal, "Lose it, and you lose the game.")
	return sentences
}
