// Package ugi runs other programs as bots, and speaks the Universal Game Interface to them.
// Package ugiserver is the other end of that protocol.
package ugi

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"quarrel/internal/game"
)

const (
	// MaxLine is the length in bytes of the longest line. It has room for the moves of the longest game.
	MaxLine = 256 << 10
	// RulesOption is the option that names a rule set or a rule file.
	RulesOption = "Rules"
)

// millis never rounds down to 0, which some programs take for no limit.
func millis(d time.Duration) int64 { return max(d.Milliseconds(), 1) }

// OneLimit keeps the one kind of limit that a program is sent, since UGI allows no more in a "go".
// Time comes first, because a program can lose by it. Then come nodes, depth and a search without end.
func OneLimit(limits game.Limits) game.Limits {
	limits = limits.Within(game.Limits{})
	switch {
	case limits.MoveTime > 0:
		// Beside a clock, the time is cut to what the clock can spare, so that a program keeps to both.
		usual, _ := limits.Budget()
		return game.Limits{MoveTime: usual}
	case limits.Clock.Left > 0:
		return game.Limits{Clock: limits.Clock, OtherClock: limits.OtherClock}
	case limits.Nodes > 0:
		return game.Limits{Nodes: limits.Nodes}
	case limits.Depth > 0:
		return game.Limits{Depth: limits.Depth}
	default:
		return game.Limits{Infinite: true}
	}
}

// goCommand writes the limit of a search for the seat to move.
func goCommand(limits game.Limits, mover game.Seat) string {
	limit := OneLimit(limits)
	switch {
	case limit.MoveTime > 0:
		return fmt.Sprint("go movetime ", millis(limit.MoveTime))
	case limit.Clock.Left > 0:
		var clocks [2]game.Clock
		clocks[mover], clocks[mover.Other()] = limit.Clock, limit.OtherClock
		return fmt.Sprintf("go p1time %d p2time %d p1inc %d p2inc %d",
			millis(clocks[0].Left), millis(clocks[1].Left),
			clocks[0].Increment.Milliseconds(), clocks[1].Increment.Milliseconds())
	case limit.Nodes > 0:
		return fmt.Sprint("go nodes ", limit.Nodes)
	case limit.Depth > 0:
		return fmt.Sprint("go depth ", limit.Depth)
	default:
		return "go infinite"
	}
}

// optionName returns the name that an option line declares, which may have several words. It is empty for other lines.
func optionName(words []string) string {
	if len(words) < 3 || words[0] != "option" || words[1] != "name" {
		return ""
	}
	name := words[2:]
	if end := slices.Index(name, "type"); end >= 0 {
		name = name[:end]
	}
	return strings.Join(name, " ")
}

// positionCommand takes the rules that the program was given, since a position may have a board of another size.
func positionCommand(s game.State, rules game.Rules) string {
	start, moves := game.History(s)
	command := "position startpos"
	if start.Position() != rules.Start().Position() {
		command = "position fen " + start.Position()
	}
	if len(moves) > 0 {
		command += " moves " + strings.Join(moves, " ")
	}
	return command
}
