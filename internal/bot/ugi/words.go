// Package ugi speaks the Universal Game Interface, as an engine and to one.
package ugi

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/text/spelling"
)

const (
	// maxLine holds the longest game's moves.
	maxLine     = 256 << 10
	rulesOption = "Rules"
	maxLines    = 256
	maxMillis   = 1e12
)

// seatWords are UGI's names for the seats.
var seatWords = [2]string{"p1", "p2"}

func millis(d time.Duration) int64 { return max(d.Milliseconds(), 1) }

// goCommand writes the limits of a search for the seat to move.
func goCommand(limits game.Limits, mover game.Seat) string {
	command := "go"
	if limits.Clock.Left > 0 {
		var clocks [2]game.Clock
		clocks[mover], clocks[mover.Other()] = limits.Clock, limits.OtherClock
		command += fmt.Sprintf(" p1time %d p2time %d p1inc %d p2inc %d",
			millis(clocks[0].Left), millis(clocks[1].Left), clocks[0].Increment.Milliseconds(), clocks[1].Increment.Milliseconds())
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

var goWords = []string{"movetime", "depth", "nodes", "infinite", "p1time", "p2time", "p1inc", "p2inc", "movestogo"}

// parseGo reads what goCommand writes, after its first word. With an error, it returns the limits that it could read.
func parseGo(words []string, mover game.Seat) (limits game.Limits, err error) {
	var clocks [2]game.Clock
	for ; len(words) > 0; words = words[1:] {
		name := words[0]
		if !slices.Contains(goWords, name) {
			err = cmp.Or(err, spelling.Unknown("limit", name, goWords))
			continue
		}
		if name == "infinite" {
			limits.Infinite = true
			continue
		}
		if words = words[1:]; len(words) == 0 {
			return limits, fmt.Errorf("%s needs a number", name)
		}
		number, notANumber := strconv.ParseInt(words[0], 10, 64)
		if notANumber != nil {
			return limits, fmt.Errorf("%s needs a whole number, not %s", name, spelling.Quote(words[0]))
		}
		// A limit of 0 or less asks for a move at once, where a zero field would set no bound at all.
		duration := max(time.Duration(min(max(number, 0), maxMillis))*time.Millisecond, 1)
		switch name {
		case "movetime":
			limits.MoveTime = duration
		case "depth":
			limits.Depth = int(min(max(number, 1), 1000))
		case "nodes":
			limits.Nodes = max(number, 1)
		case "p1time", "p2time":
			clocks[name[1]-'1'].Left = duration
		case "p1inc", "p2inc":
			clocks[name[1]-'1'].Increment = duration
		}
	}
	limits.Clock, limits.OtherClock = clocks[mover], clocks[mover.Other()]
	return limits, err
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

// parsePosition reads what positionCommand writes, after its first word.
func parsePosition(words []string, rules game.Rules) (start game.State, err error) {
	var moves []string
	if at := slices.Index(words, "moves"); at >= 0 {
		words, moves = words[:at], words[at+1:]
	}
	switch {
	case len(words) == 1 && words[0] == "startpos":
		start = rules.Start()
	case len(words) > 0 && words[0] == "fen":
		if start, err = rules.SetUp(strings.Join(words[1:], " ")); err != nil {
			return nil, err
		}
	default:
		return nil, errors.New(`write "startpos" or "fen POSITION", and then "moves …" if there are any`)
	}
	return game.PlayAll(start, moves)
}

func infoLines(found game.SearchResult, elapsed time.Duration) []string {
	lines := make([]string, len(found.Lines))
	for i, line := range found.Lines {
		score := fmt.Sprint("cp ", line.Score)
		if line.Mate != 0 {
			score = fmt.Sprint("mate ", line.Mate)
		}
		lines[i] = fmt.Sprintf("info depth %d nodes %d time %d nps %.0f multipv %d score %s pv %s", found.Depth, found.Nodes,
			elapsed.Milliseconds(), float64(found.Nodes)/max(elapsed.Seconds(), 1e-6), i+1, score, strings.Join(line.Moves, " "))
	}
	return lines
}

// parseInfo adds what an info line says of the best line to a thought. It reports whether the line had moves.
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
