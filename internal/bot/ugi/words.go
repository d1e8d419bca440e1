// Package ugi runs other programs as bots, and speaks the Universal Game Interface to them.
// Package ugiserver is the other end of that protocol.
package ugi

import (
	"fmt"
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

// goCommand writes the limits of a search for the seat to move.
func goCommand(limits game.Limits, mover game.Seat) string {
	command := "go"
	if limits.Clock.Left > 0 {
		var clocks [2]game.Clock
		clocks[mover], clocks[mover.Other()] = limits.Clock, limits.OtherClock
		command += fmt.Sprintf(" p1time %d p2time %d p1inc %d p2inc %d",
			millis(clocks[0].Left), millis(clocks[1].Left),
			clocks[0].Increment.Milliseconds(), clocks[1].Increment.Milliseconds())
	}
	if limits.MoveTime > 0 {
		command += fmt.Sprint(" movetime ", millis(limits.MoveTime))
	}
	if limits.Depth > 0 {
		command += fmt.Sprint(" depth ", limits.Depth)
	}
	if limits.Nodes > 0 {
		command += fmt.Sprint(" nodes ", limits.Nodes)
	}
	if limits.Infinite {
		command += " infinite"
	}
	return command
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
