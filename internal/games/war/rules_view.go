package war

import (
	"slices"

	"quarrel/internal/games/war/manual"
	"quarrel/internal/games/war/rules"
)

// RulesView is what the page needs to draw and explain a rule set.
type RulesView struct {
	Kinds []KindView `json:"kinds"`
	rules.TerrainRules
	rules.EndRules
	Royal string `json:"royal"` // the name of the piece whose loss ends the game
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
	Farther [][2]int `json:"farther,omitempty"` // where it also attacks from one level higher

	// Waits is the number of turns that it sits out after a shot.
	Waits int `json:"waits,omitempty"`

	// These tell the board which marks the piece can have.
	Spare         bool `json:"spare,omitempty"` // neither army starts with one
	Reloads       bool `json:"reloads,omitempty"`
	Interceptable bool `json:"interceptable,omitempty"`
	GuardsPath    bool `json:"guardsPath,omitempty"`
	NeedsSight    bool `json:"needsSight,omitempty"`
	Claims        bool `json:"claims,omitempty"`
	// LevelRange is set if height adds to its range. It is the farthest that it shoots over level ground.
	LevelRange int `json:"levelRange,omitempty"`
}

func (r Rules) View() any {
	set := r.Set
	view := RulesView{
		TerrainRules: set.TerrainRules, EndRules: set.EndRules, Royal: manual.Royal(set), Ground: groundOf(set),
	}
	for i := range set.Kinds {
		view.Kinds = append(view.Kinds, kindView(set, i))
	}
	return view
}

func kindView(set *rules.RuleSet, index int) KindView {
	k := &set.Kinds[index]
	view := KindView{
		Name: k.Name, Title: k.Title(), Letter: string(k.Letter), Value: k.Value, Facts: manual.Facts(set, k),
		Silhouette: k.Silhouette.Word(), Moves: offsets(&k.Move), Attacks: offsets(&k.Attack),
		Fires: k.AttackKind != rules.Charge, Shields: k.Intercepts, Digs: k.Digs, Waits: k.Reload / 2,
		Spare: !manual.Fielded(set, index), Reloads: k.Reload > 0, Interceptable: k.Interceptable,
		GuardsPath: k.GuardsPath, NeedsSight: k.NeedsSight, Claims: k.Claims && set.Objectives.Any(),
	}
	if k.HighGround > 0 && set.MaxHeight > 0 {
		view.LevelRange = k.Attack.Max
		fromAbove := k.Attack
		fromAbove.Max += k.HighGround
		onLevel := func(cell [2]int) bool { return slices.Contains(view.Attacks, cell) }
		view.Farther = slices.DeleteFunc(offsets(&fromAbove), onLevel)
	}
	return view
}

func groundOf(set *rules.RuleSet) map[string]Ground {
	ground := map[string]Ground{}
	for t := range set.Water.Or(set.Mud).Or(set.Objectives).All() {
		ground[t.String()] = Ground(set.NameAt(t))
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
