package ugi

import (
	"strconv"

	"quarrel/internal/game"
)

// MaxLines is the number of a search's best lines that are kept.
const MaxLines = 16

// thinking gathers what a program's info lines say of one search.
type thinking struct {
	depth int
	nodes int64
	// lines holds the latest of each of the best lines. A program may send a line's score and its moves apart.
	lines [MaxLines]reportedLine
}

type reportedLine struct {
	game.Line
	scored bool
}

// add reads the words after "info". It reports whether they hold the moves of the best line.
func (t *thinking) add(words []string) bool {
	rank, read := 1, reportedLine{}
	for i := 0; i+1 < len(words) && words[i] != "string" && read.Moves == nil; i++ {
		if words[i] == "pv" {
			read.Moves = words[i+1:]
		}
		number, err := strconv.Atoi(words[i+1])
		if err != nil {
			continue
		}
		switch words[i] {
		case "multipv":
			rank = max(number, 1)
		case "depth":
			t.depth = number
		case "nodes":
			t.nodes = int64(number)
		case "cp":
			read = reportedLine{game.Line{Score: number, Chances: game.ChancesOf(number)}, true}
		case "mate":
			chances := float64(min(max(number, 0), 1))
			read = reportedLine{game.Line{Score: game.ScoreOf(chances), Chances: chances, Mate: number}, true}
		}
	}
	if rank > MaxLines {
		return false
	}
	t.lines[rank-1].update(read)
	return rank == 1 && read.Moves != nil
}

func (l *reportedLine) update(read reportedLine) {
	moves := l.Moves
	if read.Moves != nil {
		moves = read.Moves
	}
	if read.scored {
		*l = read
	}
	l.Moves = moves
}

// bestMove is the first move of the best line, once add has reported one.
func (t *thinking) bestMove() string { return t.lines[0].Moves[0] }

// result is the search's result if it ends with a move. That move gets the last score, whatever its line was.
func (t *thinking) result(move string) game.SearchResult {
	best := t.lines[0]
	if best.Moves == nil || best.Moves[0] != move {
		best.Moves = []string{move}
	}
	if !best.scored {
		best.Chances = 0.5
	}
	found := game.SearchResult{Depth: t.depth, Nodes: t.nodes, Lines: []game.Line{best.Line}, Unscored: !best.scored}
	for _, line := range t.lines[1:] {
		if line.scored && line.Moves != nil {
			found.Lines = append(found.Lines, line.Line)
		}
	}
	return found
}
