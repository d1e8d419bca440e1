package quax

import (
	"quarrel/internal/game"
	"quarrel/internal/games/quax/rules"
)

// RulesView is what the page needs to explain a rule set.
type RulesView rules.Form

func (r Rules) View() any { return RulesView(*r.Set) }

// View is what the board on the page shows of a state. An octagon is named as a stone on it is,
// and a rhombus by its rising diagonal.
type View struct {
	Size    int                   `json:"size"`
	Taken   map[string]game.Color `json:"taken"`
	Moves   map[string]string     `json:"moves"` // the legal move on each cell that has one
	CanSwap bool                  `json:"canSwap"`
	Last    string                `json:"last,omitempty"`  // the cell that was filled last
	Chain   []string              `json:"chain,omitempty"` // the winner's stones, from edge to edge
}

func (s *State) View() any {
	p := &s.position
	view := View{
		Size: p.Size, Taken: map[string]game.Color{}, Moves: map[string]string{},
		CanSwap: p.CanSwap(), Chain: game.Map(p.Chain(), rules.Point.String),
	}
	for _, c := range game.Colors {
		for point := range p.Stones(c).All() {
			view.Taken[rules.CellName(rules.Stone(point))] = c
		}
		for point := range p.Tiles(c).All() {
			view.Taken[rules.CellName(rules.Tile(point))] = c
		}
	}
	for _, m := range p.AppendMoves(nil) {
		if m != rules.Swap {
			view.Moves[rules.CellName(m)] = p.Spell(m)
		}
	}
	placed := s
	if s.move == rules.Swap {
		placed = s.previous
	}
	if placed.previous != nil {
		view.Last = rules.CellName(placed.move)
	}
	return view
}
