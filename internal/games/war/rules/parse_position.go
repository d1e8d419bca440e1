package rules

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/games/grid"
	"quarrel/internal/text/spelling"
)

// ParsePosition reads what Position.String writes. The position sets the board's size.
// Its errors are of the kind fault.BadPosition.
func (r *RuleSet) ParsePosition(text string) (*Position, error) {
	fields, err := grid.Fields(text, "pieces", "heights", "side to move", "counters", "quiet plies")
	if err != nil {
		return nil, fault.BadPosition.Wrap(err)
	}
	p, err := r.parsePieces(fields[0])
	if err != nil {
		// The field's name is no part of the cause, because someone who places pieces on the page sees no fields.
		return nil, fmt.Errorf("pieces: %w", fault.BadPosition.Wrap(err))
	}
	if err := p.parseHeights(fields[1]); err != nil {
		return nil, fault.BadPosition.Errorf("heights: %w", err)
	}
	p.turn, err = grid.ParseTurn(fields[2])
	if err != nil {
		return nil, fault.BadPosition.Wrap(err)
	}
	if err := p.parseCounters(fields[3]); err != nil {
		return nil, fault.BadPosition.Errorf("counters: %w", err)
	}
	p.quiet, err = strconv.Atoi(fields[4])
	if err != nil || p.quiet < 0 || p.quiet > quietLimit {
		return nil, fault.BadPosition.Errorf("quiet plies: must be a whole number from 0 to %d, not %s",
			quietLimit, spelling.Quote(fields[4]))
	}
	return p, nil
}

func (r *RuleSet) parsePieces(field string) (*Position, error) {
	rows, err := grid.ParseRanks(field)
	if err != nil {
		return nil, err
	}
	return r.placePieces(rows)
}

func (p *Position) parseHeights(field string) error {
	var rows [][]rune
	for _, row := range slices.Backward(strings.Split(field, "/")) {
		rows = append(rows, []rune(row))
	}
	return p.setHeights(rows)
}

// rankError is a fault in one rank, which a rule file turns into a line number.
type rankError struct {
	rank int
	error
}

func rankErrorf(rank int, format string, args ...any) error {
	return rankError{rank, fmt.Errorf(format, args...)}
}

// placePieces makes a position, without heights, from rows of one length.
func (r *RuleSet) placePieces(rows [][]rune) (*Position, error) {
	ranks, files := len(rows), 0
	if ranks > 0 {
		files = len(rows[0])
	}
	if min(files, ranks) < MinSide || max(files, ranks) > MaxSide {
		return nil, fmt.Errorf("the board is %d×%d, and must be from %d to %d tiles each way",
			files, ranks, MinSide, MaxSide)
	}
	if size, wanted := sizeOf(rows), sizeOf(r.form.Setup); r.HasGround() && size != wanted {
		return nil, fmt.Errorf("the board is %s, but these rules have water, mud or objectives on one of %s",
			size, wanted)
	}
	p := &Position{
		rules: r, ground: new(terrain), files: files, ranks: ranks,
		tiles: rectangle(files, ranks), royal: [2]Tile{NoTile, NoTile},
	}
	for t := range p.tiles.All() {
		piece, err := r.pieceFor(rows[t.Rank()][t.File()])
		if err != nil {
			return nil, rankErrorf(t.Rank(), "%s: %w", t, err)
		}
		if piece == 0 {
			continue
		}
		if k := r.KindOf(piece); r.Water.Has(t) && !k.Flies {
			return nil, rankErrorf(t.Rank(), "%s is water, and the %s on it does not fly", t, k.Title())
		}
		p.put(t, cell(piece))
		if c := piece.Color(); r.KindOf(piece).Royal {
			if p.royal[c] != NoTile {
				return nil, rankErrorf(t.Rank(), "%s has two royal pieces, on %s and %s", c, p.royal[c], t)
			}
			p.royal[c] = t
		}
	}
	if p.royal[game.Black] == NoTile && p.royal[game.White] == NoTile {
		return nil, errors.New("neither side has a royal piece")
	}
	return p, nil
}

func (p *Position) setHeights(rows [][]rune) error {
	if len(rows) != p.ranks {
		return fmt.Errorf("the sizes differ: there are %d ranks of heights, and %d of pieces", len(rows), p.ranks)
	}
	for rank, row := range slices.Backward(rows) {
		if len(row) != p.files {
			return rankErrorf(rank, "the sizes differ: rank %d has %d heights, and %d tiles of pieces",
				rank+1, len(row), p.files)
		}
		for file, digit := range row {
			t := TileAt(file, rank)
			if digit < '0' || digit > '9' {
				return rankErrorf(rank, "%s: a height is a digit, not %q", t, digit)
			}
			if int(digit-'0') > p.rules.MaxHeight {
				return rankErrorf(rank, "%s: height %c is above max_height, which is %d", t, digit, p.rules.MaxHeight)
			}
			for range digit - '0' {
				p.changeHeight(t, 1)
			}
		}
	}
	p.ground.atLeast[0] = p.tiles
	p.findAllOpenLines()
	return nil
}

func (p *Position) parseCounters(field string) error {
	if field == "-" {
		return nil
	}
	for entry := range strings.SplitSeq(strings.ToLower(field), ",") {
		name, number, _ := strings.Cut(entry, ":")
		t, rest, tileErr := p.cutTile(name)
		plies, err := strconv.Atoi(number)
		switch {
		case err != nil || rest != "" || errors.Is(tileErr, errNotAMove):
			return fmt.Errorf(`write "-" or counters such as c3:2,h9:3, not %s`, spelling.Quote(entry))
		case tileErr != nil:
			return tileErr
		case p.At(t) == 0:
			return fmt.Errorf("there is no piece on %s", t)
		case p.KindAt(t).Reload == 0:
			return fmt.Errorf("the %s on %s never reloads", p.KindAt(t).Title(), t)
		case plies < 1 || plies > p.KindAt(t).Reload:
			return fmt.Errorf("the counter of the %s on %s runs from 1 to %d, not %d",
				p.KindAt(t).Title(), t, p.KindAt(t).Reload, plies)
		case p.Counter(t) > 0:
			return fmt.Errorf("%s has two counters", t)
		}
		p.setCounter(t, plies)
	}
	return nil
}
