package rules

import (
	"slices"
	"strings"
	"unicode"

	"quarrel/internal/game"
	"quarrel/internal/game/rulefile"
	"quarrel/internal/text/spelling"
)

const (
	pieceNameLimit = 40
	pieceNameSigns = "-_.'’()/&+"
	pieceNameRule  = "a piece's name is up to %d letters, digits, spaces and the signs %s, with a letter or a digit"
)

// Read makes a rule set from a file, which changes base if that is not nil.
func Read(file *rulefile.File, base *RuleSet) (*RuleSet, error) {
	form := NewForm()
	if base != nil {
		form = base.Form()
	}
	form.Name = file.Header(ID, form.Keys())
	form.addNewPieces(file.Sub("pieces"))
	file.Read(form.Keys())
	form.checkEnd(file.Sub("end"))
	form.checkPieces(file.Sub("pieces"))
	if file.Err() != nil {
		return nil, file.Err()
	}
	if form.Terrain.Heights == nil {
		form.Terrain.Heights = flatHeights(form.Setup)
	}
	ground := form.checkGround(file)
	if file.Err() != nil {
		return nil, file.Err()
	}
	form.Terrain.Ground = ground.grid(form.Setup)
	r := compile(form, ground)
	r.setUpStart(file)
	if file.Err() != nil {
		return nil, file.Err()
	}
	r.text = form.text()
	return r, nil
}

// flatHeights is a grid of zeros in the shape of a setup.
func flatHeights(setup rulefile.Grid) rulefile.Grid {
	return game.Map(setup, func(rank []rune) []rune { return slices.Repeat([]rune{'0'}, len(rank)) })
}

// addNewPieces adds the pieces that a file names and its base does not have, so that their keys can be read.
func (f *Form) addNewPieces(pieces rulefile.Table) {
	baseNames := game.Map(f.Pieces, func(k KindForm) string { return k.Name })
	for _, name := range pieces.Names() {
		if slices.Contains(baseNames, name) {
			continue
		}
		table := pieces.Sub(name)
		switch {
		case len(f.Pieces) == MaxKinds:
			pieces.Fail(name, "more than the limit of %d kinds of piece", MaxKinds)
		case !isPieceName(name):
			pieces.Fail(name, pieceNameRule, pieceNameLimit, pieceNameSigns)
		case !table.Has("letter"):
			// A misspelled "letter" or a misspelled name of a piece is the likely cause.
			table.Allow(new(KindForm).keys().Names())
			if len(baseNames) > 0 {
				pieces.Fail(name, "%v (a new piece needs a letter)", spelling.Unknown("piece", name, baseNames))
			} else {
				pieces.Fail(name, "a piece needs a letter")
			}
		default:
			f.AddPiece(name)
			continue
		}
		return
	}
}

func isPieceName(name string) bool {
	isLetterOrDigit := func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }
	isForbidden := func(c rune) bool {
		return !isLetterOrDigit(c) && !unicode.IsMark(c) && c != ' ' && !strings.ContainsRune(pieceNameSigns, c)
	}
	fits := len([]rune(name)) <= pieceNameLimit
	return fits && strings.ContainsFunc(name, isLetterOrDigit) && !strings.ContainsFunc(name, isForbidden)
}
