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

// Kind is a kind of piece in a valid rule set.
type Kind struct {
	KindForm
	// These stand in for the form's Move and Attack, and add the tables that make moves quick to find.
	Move, Attack Reach
	AttackKind   AttackKind

	chargesAsItMoves bool // its attack is a charge with the same reach as its move
}

func (r *RuleSet) newKind(form KindForm) Kind {
	moving := overGround
	if form.Flies {
		moving = flight
	}
	attacking := moving
	switch {
	case form.Attack.Kind != Charge:
		attacking = shot
	case form.AttacksAnyHeight && !form.Flies:
		attacking = overAnyHeight
	}
	return Kind{
		KindForm:         form,
		Move:             r.newReach(form.Move, moving, &form),
		Attack:           r.newReach(form.Attack.MoveForm, attacking, &form),
		AttackKind:       form.Attack.Kind,
		chargesAsItMoves: attacking == moving && form.Move == form.Attack.MoveForm,
	}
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
	GroundTiles

	form *Form
	text string

	kindOf      [pieceSlots]*Kind
	groundRange int             // the longest travel over the ground
	groundLeaps bool            // some piece leaps as a knight, and the heights bind it
	attackSpan  *[TileSlots]Set // the tiles from which any piece might attack each tile
	start       *Position

	// These hold indexes of Kinds.
	interceptors, reloaders, claimers []int
	armed                             []int // without the royal ones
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
func compile(form *Form, ground GroundTiles) *RuleSet {
	r := &RuleSet{
		Name: form.Name, TerrainRules: form.Terrain, EndRules: form.End, GroundTiles: ground,
		form: form, groundRange: 1, attackSpan: new([TileSlots]Set),
	}
	r.Kinds = game.Map(form.Pieces, r.newKind)
	for i := range r.Kinds {
		k := &r.Kinds[i]
		for _, c := range game.Colors {
			r.kindOf[NewPiece(i, c)] = k
		}
		r.noteReaches(k)
	}
	r.interceptors = r.kindsThat(func(k *Kind) bool { return k.Intercepts > 0 })
	r.reloaders = r.kindsThat(func(k *Kind) bool { return k.Reload > 0 })
	r.claimers = r.kindsThat(func(k *Kind) bool { return k.Claims && r.Objectives.Any() })
	r.armed = r.kindsThat(func(k *Kind) bool { return k.Attack.Exists() && !k.Royal })
	return r
}

// noteReaches widens the tables that must hold for every kind.
func (r *RuleSet) noteReaches(k *Kind) {
	// Mud makes a span differ between its two directions, so this uses the one without it.
	farthest := k.Attack.Max + k.Attack.highGround*r.MaxHeight
	for t, span := range spanOf(k.Attack.Lines, farthest) {
		r.attackSpan[t] = r.attackSpan[t].Or(span)
	}
	for _, reach := range []Reach{k.Move, k.Attack} {
		if reach.passage == overGround {
			r.groundRange = min(max(r.groundRange, reach.Max), longestRay)
			r.groundLeaps = r.groundLeaps || reach.Lines == Knight
		}
	}
}

func (r *RuleSet) kindsThat(holds func(*Kind) bool) (indexes []int) {
	for i := range r.Kinds {
		if holds(&r.Kinds[i]) {
			indexes = append(indexes, i)
		}
	}
	return indexes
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
