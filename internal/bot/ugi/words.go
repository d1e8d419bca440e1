// Package ugi runs other programs as bots, and speaks the Universal Game Interface to them.
// Package ugiserver is the other end of that protocol.
package ugi

import (
	"fmt"
	"slices"
	"strconv"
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

func positionCommand(s game.State) string {
	start, moves := game.History(s)
	command := "position startpos"
	if start.Position() != s.Rules().Start().Position() {
		command = "position fen " + start.Position()
	}
	if len(moves) > 0 {
		command += " moves " + strings.Join(moves, " ")
	}
	return command
}

// parseInfo adds what an info line says of the best line to a result. It reports whether the line had moves.
func parseInfo(words []string, found *game.SearchResult) bool {
	line := game.Line{Chances: 0.5}
	for i := 0; i+1 < len(words) && words[i] != "string" && line.Moves == nil; i++ {
		number, _ := strconv.Atoi(words[i+1])
		switch words[i] {
		case "multipv":
			if number > 1 {
				return false
			}
		case "depth":
			found.Depth = number
		case "nodes":
			found.Nodes = int64(number)
		case "cp":
			line.Score, line.Chances = number, game.ChancesOf(number)
		case "mate":
			line.Mate, line.Chances = number, float64(min(max(number, 0), 1))
		case "pv":
			line.Moves = words[i+1:]
		}
	}
	if line.Moves != nil {
		found.Lines = []game.Line{line}
	}
	return line.Moves != nil
}
