package rules

import (
	"fmt"
	"strings"
	"unicode"

	"quarrel/internal/game"
	"quarrel/internal/games/grid"
)

// MaxKinds is the number of kinds of piece that a rule set can have: one for each letter.
const MaxKinds = 26

// AttackKind says how a piece attacks.
type AttackKind uint8

// The kinds of attack.
const (
	Charge  AttackKind = iota // travels to the target and takes its tile
	Shell                     // ignores what lies between; the shooter stays, and reloads
	Missile                   // ignores what lies between; the shooter is used up
)

func (a AttackKind) String() string { return attackChoices[a].Word }

// Reach is the lines and distances of a move or an attack. The zero Reach has no tiles.
type Reach struct {
	Lines    Lines
	Min, Max int

	// By the piece's tile: the tiles on its lines up to Max, and those nearer than Min.
	span, tooNear *[TileSlots]Set
}

// Exists reports whether the piece has this move or attack at all.
func (r *Reach) Exists() bool { return r.Max > 0 }

// From is the set of tiles in reach on an empty, level board of the largest size.
func (r *Reach) From(t Tile) Set { return r.span[t.Slot()].Without(r.tooNear[t.Slot()]) }

func newReach(form MoveForm) Reach {
	r := Reach{Lines: form.Lines, Min: form.Range[0], Max: form.Range[1]}
	r.span = &spans[r.Lines][min(r.Max, longestRay)]
	r.tooNear = &spans[r.Lines][min(max(r.Min-1, 0), longestRay)]
	return r
}

// Kind is a kind of piece in a valid rule set.
type Kind struct {
	KindForm
	// These stand in for the form's Move and Attack, and add the tables that make moves quick to find.
	Move, Attack Reach
	AttackKind   AttackKind

	chargesAsItMoves bool // its attack is a charge with the same reach as its move
	walksOneTile     bool // it moves one tile, and does not fly
}

func newKind(form KindForm) Kind {
	k := Kind{KindForm: form, Move: newReach(form.Move), Attack: newReach(form.Attack.MoveForm)}
	k.AttackKind = form.Attack.Kind
	k.chargesAsItMoves = k.AttackKind == Charge && k.Move == k.Attack
	k.walksOneTile = k.Move.Max == 1 && !k.Flies
	return k
}

// Title is the name for people, such as "Air Defense".
func (k *KindForm) Title() string {
	if k.OwnTitle != "" {
		return k.OwnTitle
	}
	words := strings.FieldsFunc(k.Name, func(r rune) bool { return r == '_' || r == ' ' })
	for i, word := range words {
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		words[i] = string(letters)
	}
	return strings.Join(words, " ")
}

// RuleSet is a valid set of rules. It comes from Read or Form.Check, is shared between goroutines, and never changes.
type RuleSet struct {
	Name  string
	Kinds []Kind
	TerrainRules
	EndRules

	form *Form
	text string

	kindOf       [pieceSlots]*Kind
	interceptors []int           // indexes of Kinds
	reloaders    []int           // indexes of Kinds
	groundRange  int             // the longest travel over the ground
	attackSpan   *[TileSlots]Set // the tiles from which any piece might attack each tile
	start        *Position
}

// KindOf returns a piece's rules.
func (r *RuleSet) KindOf(p Piece) *Kind { return r.kindOf[p%pieceSlots] }

// Start returns the position in which a game begins.
func (r *RuleSet) Start() *Position { return r.start.Clone() }

// Form returns a copy of the rules that may be changed.
func (r *RuleSet) Form() *Form { return r.form.Clone() }

// Text is the rule set as a file that has no base.
func (r *RuleSet) Text() string { return r.text }

// compile works out the tables of a rule set whose keys are valid. It leaves out the start and the text.
func compile(form *Form) *RuleSet {
	r := &RuleSet{
		Name: form.Name, Kinds: game.Map(form.Pieces, newKind), TerrainRules: form.Terrain, EndRules: form.End,
		form: form, groundRange: 1, attackSpan: new([TileSlots]Set),
	}
	for i := range r.Kinds {
		k := &r.Kinds[i]
		for t, span := range k.Attack.span {
			r.attackSpan[t] = r.attackSpan[t].Or(span)
		}
		for _, c := range game.Colors {
			r.kindOf[NewPiece(i, c)] = k
		}
		if k.Intercepts > 0 {
			r.interceptors = append(r.interceptors, i)
		}
		if k.Reload > 0 {
			r.reloaders = append(r.reloaders, i)
		}
		if !k.Flies {
			r.groundRange = max(r.groundRange, k.Move.Max)
			if k.AttackKind == Charge {
				r.groundRange = max(r.groundRange, k.Attack.Max)
			}
		}
	}
	r.groundRange = min(r.groundRange, longestRay)
	return r
}

// Piece is a kind of piece with a color. The zero Piece is no piece.
type Piece uint8

const pieceSlots = 64

// NewPiece makes a piece from an index of Kinds.
func NewPiece(kind int, c game.Color) Piece { return Piece(kind+1)<<1 | Piece(c) }

// Kind is the piece's index in Kinds.
func (p Piece) Kind() int { return int(p>>1) - 1 }

// Color is the piece's side.
func (p Piece) Color() game.Color { return game.Color(p & 1) }

// Letter writes a piece: White has the capitals.
func (r *RuleSet) Letter(p Piece) byte {
	switch {
	case p == 0:
		return grid.Empty
	case p.Color() == game.White:
		return r.KindOf(p).Letter
	default:
		return r.KindOf(p).Letter + 'a' - 'A'
	}
}

func (r *RuleSet) pieceFor(letter rune) (Piece, error) {
	if letter == grid.Empty {
		return 0, nil
	}
	var letters []string
	for i, k := range r.Kinds {
		switch letter {
		case rune(k.Letter):
			return NewPiece(i, game.White), nil
		case unicode.ToLower(rune(k.Letter)):
			return NewPiece(i, game.Black), nil
		}
		letters = append(letters, string(k.Letter))
	}
	if letters == nil {
		return 0, fmt.Errorf("no piece has the letter %q: define it under [pieces], or name a base", letter)
	}
	return 0, fmt.Errorf("no piece has the letter %q (the letters are %s)", letter, strings.Join(letters, " "))
}
