package pgn

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"quarrel/internal/game"
)

// A bare list of moves does not say on how large a board it was played. This file finds the sizes that it fits.

// SizeError is why moves cannot be read, or may be misread, on a board of the size that was assumed.
type SizeError struct {
	Size int // on which the moves end the game, or else the smallest that they fit
	error
}

func (e *SizeError) Unwrap() error { return e.error }

func giveSize(size int) string { return fmt.Sprintf("choose that size (--size %d)", size) }

// canResize reports whether the board's size is settled by no position and no rule file.
func (r *interpreter) canResize(g game.Game, p *rawGame) bool {
	if _, resizable := game.SizeOption(g); !resizable || p.isOurs() || p.position() != "" || p.hasRuleFile() {
		return false
	}
	return r.Default == nil || isStartOfRules(r.Default)
}

func isStartOfRules(s game.State) bool { return s.Position() == s.Rules().Start().Position() }

// isUnsized reports whether neither the record nor the reader's default position settles the size of the board.
func (r *interpreter) isUnsized(g game.Game, p *rawGame) bool {
	tag, _ := p.sizeTag()
	return tag == "" && r.canResize(g, p)
}

var boardSize = regexp.MustCompile(`^(\d{1,3})(?: ?[xX×] ?(\d{1,3}))?$`)

// sizeTag finds a tag such as [Size "7"] or [BoardSize "7x7"]. The size is 0 if the board is not square.
func (p *rawGame) sizeTag() (name string, size int) {
	for _, name := range []string{"BoardSize", "Size"} {
		sides := boardSize.FindStringSubmatch(p.tag(name))
		if sides == nil {
			continue
		}
		if sides[2] == "" || sides[2] == sides[1] {
			size, _ = strconv.Atoi(sides[1]) // The pattern allows only digits.
		}
		return name, size
	}
	return "", 0
}

// onItsBoard moves the start of a record's rules to the board that a tag or the user gives, if either does.
func (r *interpreter) onItsBoard(start game.State, p *rawGame) (game.State, *Fault) {
	tag, size := p.sizeTag()
	switch {
	case tag == "" && r.Size == 0, !r.canResize(start.Rules().Game(), p):
		return start, nil
	case tag == "":
		size = r.Size
	case size == 0:
		return nil, p.tagFault(tag, errors.New("the board must be square"))
	}
	resized, err := r.resize(start.Rules(), size)
	switch {
	case err == nil:
		return resized, nil
	case tag == "":
		return nil, &Fault{Line: p.firstLine(), Reason: err}
	}
	return nil, p.tagFault(tag, err)
}

type resizing struct {
	ruleText string
	size     int
}

// resize returns the start of rules on another board. A stream's games share these, since they are slow to make.
func (r *interpreter) resize(rules game.Rules, size int) (game.State, error) {
	key := resizing{rules.Text(), size}
	if start, known := r.resized[key]; known {
		return start, nil
	}
	resized, err := game.Resized(rules, size)
	if err != nil {
		return nil, err
	}
	if r.resized == nil {
		r.resized = map[resizing]game.State{}
	}
	r.resized[key] = resized.Start()
	return r.resized[key], nil
}

// smallestFit plays a record on the smallest board that holds its moves. Only there can they join its edges.
func (r *interpreter) smallestFit(p *rawGame, a attempt) (size int, final game.State) {
	if a.start == nil || !r.isUnsized(a.game, p) {
		return 0, nil
	}
	option, _ := game.SizeOption(a.game)
	for size := int(option.Min); size <= int(option.Max); size++ {
		start, err := r.resize(a.start.Rules(), size)
		if err != nil {
			continue
		}
		moves := movetext{tokens: p.tokens}
		if main, failure := moves.mainLine(start); failure == nil {
			return size, main.state
		}
	}
	return 0, nil
}

// Sizes lists the boards that an Unsized game fits, and says on which of them it was read.
func (g Game) Sizes() (fitting []int, current int) {
	if !g.Unsized {
		return nil, 0
	}
	start := game.States(g.Final)[0]
	option, _ := game.SizeOption(start.Rules().Game())
	for size := int(option.Min); size <= int(option.Max); size++ {
		rules, err := game.Resized(start.Rules(), size)
		if err != nil {
			continue
		}
		if rules.Start().Position() == start.Position() {
			current = size
		}
		if _, err := New(rules.Start(), Notes{Moves: g.Moves}, g.Players, game.Unfinished); err == nil {
			fitting = append(fitting, size)
		}
	}
	return fitting, current
}

// sizeMisfit adds to a failure the size that the moves fit, if there is one.
func (r *interpreter) sizeMisfit(p *rawGame, a attempt) error {
	// If the moves were read, the fault is not theirs.
	if a.read.Final != nil {
		return nil
	}
	size, final := r.smallestFit(p, a)
	if final == nil {
		return nil
	}
	return &SizeError{size, fmt.Errorf(
		"%w; the moves fit a board of %d×%d: %s", a.failure.Reason, size, size, giveSize(size))}
}

// withSizeWarning warns of a game that is unfinished only because its board is larger than it needs.
func (r *interpreter) withSizeWarning(p *rawGame, a attempt) Game {
	g := a.read
	if r.Size > 0 || g.Final.Outcome().Over() {
		return g
	}
	if size, final := r.smallestFit(p, a); final != nil && final.Outcome().Over() {
		winner, _ := final.Outcome().Winner()
		reason := fmt.Errorf("on a board of %d×%d, these moves end with a win for %s: "+
			"if the game was played there, %s", size, size, winner, giveSize(size))
		g.Warnings = append(g.Warnings, &Fault{Line: p.firstLine(), Reason: &SizeError{size, reason}})
	}
	return g
}
