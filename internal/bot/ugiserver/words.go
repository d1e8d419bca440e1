package ugiserver

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/text/spelling"
)

const (
	maxLines  = 256
	maxMillis = 1e12
	maxDepth  = 1000
)

// seatWords are UGI's names for the seats.
var seatWords = [2]string{"p1", "p2"}

var goWords = []string{"movetime", "depth", "nodes", "infinite", "p1time", "p2time", "p1inc", "p2inc", "movestogo"}

// parseGo reads the words after "go". With an error, it returns the limits that it could read.
func parseGo(words []string, mover game.Seat) (limits game.Limits, err error) {
	var clocks [2]game.Clock
	for len(words) > 0 {
		name := words[0]
		words = words[1:]
		if !slices.Contains(goWords, name) {
			err = cmp.Or(err, spelling.Unknown("limit", name, goWords))
			continue
		}
		if name == "infinite" {
			limits.Infinite = true
			continue
		}
		if len(words) == 0 {
			return limits, fmt.Errorf("%s needs a number", name)
		}
		number, notANumber := strconv.ParseInt(words[0], 10, 64)
		if notANumber != nil {
			return limits, fmt.Errorf("%s needs a whole number, not %s", name, spelling.Quote(words[0]))
		}
		words = words[1:]
		// A limit of 0 or less asks for a move at once, where a zero field would set no bound at all.
		millis := min(max(number, 0), maxMillis)
		duration := max(time.Duration(millis)*time.Millisecond, time.Nanosecond)
		switch name {
		case "movetime":
			limits.MoveTime = duration
		case "depth":
			limits.Depth = int(min(max(number, 1), maxDepth))
		case "nodes":
			limits.Nodes = max(number, 1)
		case "p1time":
			clocks[game.First].Left = duration
		case "p2time":
			clocks[game.Second].Left = duration
		case "p1inc":
			clocks[game.First].Increment = duration
		case "p2inc":
			clocks[game.Second].Increment = duration
		}
	}
	limits.Clock, limits.OtherClock = clocks[mover], clocks[mover.Other()]
	return limits, err
}

func infoLines(found game.SearchResult, elapsed time.Duration) []string {
	rate := float64(found.Nodes) / max(elapsed.Seconds(), 1e-6)
	lines := make([]string, len(found.Lines))
	for i, line := range found.Lines {
		score := fmt.Sprint("cp ", line.Score)
		if line.Mate != 0 {
			score = fmt.Sprint("mate ", line.Mate)
		}
		lines[i] = fmt.Sprintf("info depth %d nodes %d time %d nps %.0f multipv %d score %s pv %s",
			found.Depth, found.Nodes, elapsed.Milliseconds(), rate, i+1, score, strings.Join(line.Moves, " "))
	}
	return lines
}
