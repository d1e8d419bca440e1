package war

import (
	"cmp"
	"slices"

	"quarrel/internal/game"
	"quarrel/internal/games/war/rules"
)

// View is what the board on the page shows of a state.
type View struct {
	Files  int         `json:"files"`
	Ranks  int         `json:"ranks"`
	Tiles  []TileView  `json:"tiles"`
	Pieces []PieceView `json:"pieces"`
	Armies [2]ArmyView `json:"armies"` // Black's, then White's
	Quiet  int         `json:"quiet"`  // plies since a piece left the board
	Last   *ActionView `json:"last,omitempty"`
	Leader *game.Color `json:"leader,omitempty"` // who would win the tiebreak now
}

// TileView is one tile.
type TileView struct {
	Name   string   `json:"name"`
	Height int      `json:"height"`
	Cliffs []string `json:"cliffs,omitempty"` // lower neighbors across an edge that is too steep, one way or both
}

// PieceView is a piece, with what it can do on its next turn.
type PieceView struct {
	Tile    string       `json:"tile"`
	Letter  string       `json:"letter"`
	Color   game.Color   `json:"color"`
	Waits   int          `json:"waits,omitempty"` // own turns until it has reloaded
	Actions []ActionView `json:"actions,omitempty"`
	Covers  []string     `json:"covers,omitempty"`  // where it could attack an enemy
	Unseen  []string     `json:"unseen,omitempty"`  // what it would also cover, if its side saw it
	Shields []string     `json:"shields,omitempty"` // where it intercepts
}

// ArmyView sums up one color.
type ArmyView struct {
	Score     int      `json:"score"`
	Lost      []string `json:"lost"`               // letters, the most valuable first
	Royal     string   `json:"royal"`              // its tile; empty once destroyed
	Attackers []string `json:"attackers"`          // enemies that threaten to destroy the royal piece
	Claiming  []string `json:"claiming,omitempty"` // the objectives that win it the game when its turn begins
	Material  int      `json:"material,omitempty"` // under rules with a tiebreak
}

// ActionKind says what a move looks like.
type ActionKind string

// Values lists the kinds.
func (ActionKind) Values() []string {
	return []string{"move", "charge", "shell", "missile", "raise", "lower"}
}

// ActionView is a move with all that it does, so that the page can show it before the server answers.
type ActionView struct {
	Move         string     `json:"move"`
	Kind         ActionKind `json:"kind"`
	From         string     `json:"from"`
	To           string     `json:"to"`
	Letter       string     `json:"letter"` // of the piece that acts
	VictimLetter string     `json:"victimLetter,omitempty"`
	Victim       string     `json:"victim,omitempty"`      // the tile of the enemy that is destroyed
	Intercepted  bool       `json:"intercepted,omitempty"` // the victim, if any, is the interceptor
	Guard        string     `json:"guard,omitempty"`       // the interceptor's tile
	GuardLetter  string     `json:"guardLetter,omitempty"`
	Met          string     `json:"met,omitempty"`     // where it is intercepted, if that is short of To
	Spotter      string     `json:"spotter,omitempty"` // the piece that sees the target, if one must
	Claims       bool       `json:"claims,omitempty"`  // it ends on an objective that the piece can claim
	// LosesTiebreak says that it ends the game by repetition, while the enemy has more material.
	LosesTiebreak bool `json:"losesTiebreak,omitempty"`
	Lands         bool `json:"lands,omitempty"` // the piece ends on To
	Spent         bool `json:"spent,omitempty"` // the piece leaves the board
}

func (s *State) View() any { return s.view() }

func (s *State) view() View {
	p := s.position
	view := View{Quiet: p.Quiet(), Armies: s.armies()}
	view.Files, view.Ranks = p.Size()
	view.Tiles = make([]TileView, 0, view.Files*view.Ranks)
	for t := range p.Tiles().All() {
		view.Tiles = append(view.Tiles, TileView{Name: t.String(), Height: p.Height(t), Cliffs: cliffs(p, t)})
	}
	actions := s.nextActions()
	for t := range p.Occupied().All() {
		k, c := p.KindAt(t), p.At(t).Color()
		piece := PieceView{
			Tile: t.String(), Letter: string(k.Letter), Color: c,
			Waits: p.Waits(t), Actions: actions[t], Covers: names(p.Covers(t)),
		}
		if k.NeedsSight {
			piece.Unseen = names(p.Range(t, &k.Attack).Without(p.Covers(t)).Without(p.Army(c)))
		}
		if k.Intercepts > 0 {
			piece.Shields = names(rules.Around(t, k.Intercepts).And(p.Tiles()))
		}
		view.Pieces = append(view.Pieces, piece)
		enemy := &view.Armies[c.Other()]
		if slices.ContainsFunc(piece.Actions, func(a ActionView) bool { return a.Victim == enemy.Royal }) {
			enemy.Attackers = append(enemy.Attackers, piece.Tile)
		}
	}
	if leader, leads := p.TiebreakLeader(); leads {
		view.Leader = &leader
	}
	if s.previous != nil {
		view.Last = new(actionView(s.previous.position, s.move))
	}
	return view
}

// nextActions finds each piece's moves. The waiting side's are those it would have if the turn passed to it.
func (s *State) nextActions() map[rules.Tile][]ActionView {
	actions := map[rules.Tile][]ActionView{}
	if s.outcome.Over() {
		return actions
	}
	p := s.position.Clone()
	for range game.Colors {
		moves := p.AppendMoves(nil)
		var counts [rules.TileSlots]int
		for _, m := range moves {
			counts[m.From()]++
		}
		for _, m := range moves {
			// Growing these lists made more garbage than anything else that a site does.
			if actions[m.From()] == nil {
				actions[m.From()] = make([]ActionView, 0, counts[m.From()])
			}
			action := actionView(p, m)
			action.LosesTiebreak = p.Turn() == s.Turn() && s.losesTiebreak(m)
			actions[m.From()] = append(actions[m.From()], action)
		}
		p.Pass()
	}
	return actions
}

func (s *State) losesTiebreak(m rules.Move) bool {
	if leader, leads := s.position.TiebreakLeader(); !leads || leader == s.Turn() {
		return false
	}
	next := newState(s.position.After(m), s, m)
	ending, _ := next.position.Verdict(next.timesSeen())
	return ending == rules.RepetitionTiebreak
}

func actionView(p *rules.Position, m rules.Move) ActionView {
	effect, k := p.EffectOf(m), p.KindAt(m.From())
	attack := ActionKind(k.AttackKind.String())
	kinds := [...]ActionKind{rules.Go: "move", rules.Attack: attack, rules.Raise: "raise", rules.Lower: "lower"}
	action := ActionView{
		Move: m.String(), From: m.From().String(), To: m.To().String(), Letter: string(k.Letter),
		Kind: kinds[m.Action()], Intercepted: effect.Intercepted, Lands: effect.Lands, Spent: effect.Spent,
		Claims: effect.Lands && k.Claims && p.Rules().Objectives.Has(m.To()),
	}
	if k.NeedsSight && m.Action() == rules.Attack {
		action.Spotter = p.Spotter(m.From(), m.To(), p.Turn()).String()
	}
	if effect.Intercepted {
		action.Guard, action.GuardLetter = effect.Guard.String(), string(p.KindAt(effect.Guard).Letter)
		if met := p.MeetingPoint(m.From(), m.To(), effect.Guard); met != m.To() {
			action.Met = met.String()
		}
	}
	if effect.Victim != rules.NoTile {
		action.Victim, action.VictimLetter = effect.Victim.String(), string(p.KindAt(effect.Victim).Letter)
	}
	return action
}

func (s *State) armies() (armies [2]ArmyView) {
	var lost [2][]*rules.Kind
	for at := s; at.previous != nil; at = at.previous {
		before := at.previous.position
		effect, mover := before.EffectOf(at.move), before.Turn()
		if effect.Victim != rules.NoTile {
			lost[mover.Other()] = append(lost[mover.Other()], before.KindAt(effect.Victim))
			if !effect.Intercepted {
				armies[mover].Score += before.KindAt(effect.Victim).Value
			}
		}
		if effect.Spent {
			lost[mover] = append(lost[mover], before.KindAt(at.move.From()))
		}
	}
	for _, c := range game.Colors {
		slices.SortFunc(lost[c], func(a, b *rules.Kind) int {
			return cmp.Or(cmp.Compare(b.Value, a.Value), cmp.Compare(a.Letter, b.Letter))
		})
		armies[c].Lost = game.Map(lost[c], func(k *rules.Kind) string { return string(k.Letter) })
		armies[c].Attackers = []string{}
		armies[c].Claiming = names(s.position.Claiming(c))
		if s.position.Rules().MaterialTiebreak {
			armies[c].Material = s.position.Material(c)
		}
		if royal := s.position.Royal(c); royal != rules.NoTile {
			armies[c].Royal = royal.String()
		}
	}
	return armies
}

func cliffs(p *rules.Position, top rules.Tile) []string {
	var below []string
	for t := range rules.Around(top, 1).And(p.Tiles()).All() {
		sharesEdge := t.File() == top.File() || t.Rank() == top.Rank()
		if sharesEdge && p.Height(t) < p.Height(top) && (!p.CanStep(t, top) || !p.CanStep(top, t)) {
			below = append(below, t.String())
		}
	}
	return below
}

func names(tiles rules.Set) []string {
	return game.Map(slices.Collect(tiles.All()), rules.Tile.String)
}
