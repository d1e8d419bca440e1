package pgn

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"quarrel/internal/game"
)

// Move numbers need not be right. But where they show that a move is missing or one too many, the later moves would go
// to the wrong side, so the game is refused.

// moveNumber is a number, and the move before which it stands.
type moveNumber struct {
	token
	number int
	ply    int
	color  game.Color
}

// isMoveNumber tells a move number from a time or a date.
func (t token) isMoveNumber() bool {
	return t.kind == numberToken && len(t.text) <= 5 && strings.Trim(t.value, ".:)") == ""
}

// isEllipsis reports whether a number is written as that of a pair's second move.
func (t token) isEllipsis() bool { return strings.HasPrefix(t.value, "..") }

// checkNumbers checks the numbers of a line of play, which runs from firstPly to lastPly.
func checkNumbers(numbers []moveNumber, firstPly, lastPly int) (warning, failure *Fault) {
	if len(numbers) < 2 {
		return nil, nil
	}
	// A number with no dot counts moves only if the first move has such a number. Otherwise it may be a time.
	bare := numbers[0].value == "" && numbers[0].ply == firstPly
	numbers = slices.DeleteFunc(numbers, func(n moveNumber) bool { return (n.value == "") != bare })
	if len(numbers) < 2 || numbersEveryMove(numbers, firstPly, lastPly) || countsPlies(numbers) {
		return nil, nil
	}
	// After a swap, some people go on pairing the moves, and others put Black's move first again.
	byPly := inStep(numbers, func(n moveNumber) bool { return n.ply%2 == 0 })
	byColor := inStep(numbers, func(n moveNumber) bool { return n.color == game.Black })
	if good := max(byPly, byColor); good < len(numbers) {
		before, wrong := numbers[good-1], numbers[good]
		return nil, &Fault{Line: wrong.line, Reason: fmt.Errorf(
			"a move is missing or extra before the number %q, so the moves after it would go to the wrong side: "+
				"check the moves from %q on", wrong.text+wrong.value, before.text+before.value)}
	}
	return checkCount(numbers)
}

// numbersEveryMove reports whether each move has its own number, as in "1. f6 2. e5 3. g7".
func numbersEveryMove(numbers []moveNumber, firstPly, lastPly int) bool {
	for i, n := range numbers[1:] {
		before := numbers[i]
		step := n.number - before.number
		if n.isEllipsis() || before.isEllipsis() || n.ply != before.ply+1 || step != 0 && step != 1 {
			return false
		}
	}
	return numbers[0].ply <= firstPly+1 && numbers[len(numbers)-1].ply == lastPly
}

// countsPlies reports whether the numbers count single moves in rows of several, as in "1. f6 e5 g7 4. a1 a2 a3".
func countsPlies(numbers []moveNumber) bool {
	for i, n := range numbers[1:] {
		step := n.number - numbers[i].number
		if step < 2 || n.ply-numbers[i].ply != step {
			return false
		}
	}
	return true
}

// inStep returns how many of the numbers agree on the side whose move opens a pair.
func inStep(numbers []moveNumber, side func(moveNumber) bool) int {
	opener := side(numbers[0]) != numbers[0].isEllipsis()
	for i, n := range numbers[1:] {
		repeated := n.number == numbers[i].number && n.ply == numbers[i].ply+1
		isSecond := n.isEllipsis() || repeated && side(n) != opener
		if (side(n) == opener) == isSecond {
			return i + 1
		}
	}
	return len(numbers)
}

// checkCount warns of numbers that do not count the pairs, since a whole pair may be missing.
func checkCount(numbers []moveNumber) (warning, failure *Fault) {
	numbers = slices.DeleteFunc(numbers, moveNumber.isEllipsis)
	// In Markdown, every item of a list may have the number 1.
	allOnes := !slices.ContainsFunc(numbers, func(n moveNumber) bool { return n.number != 1 })
	for i := 1; i < len(numbers); i++ {
		before, n := numbers[i-1], numbers[i]
		step, plies := n.number-before.number, n.ply-before.ply
		switch {
		case step == plies/2 || step == (plies+1)/2:
		case allOnes:
			return &Fault{Line: n.line, Reason: errors.New(
				"each line is numbered 1, and they are read as one game: if each is a game, end it with *")}, nil
		case n.number == 1:
			return nil, &Fault{Line: n.line, Reason: errors.New(
				"the move numbers start from 1 again: if a new game starts here, put * before it")}
		default:
			return &Fault{Line: n.line, Reason: fmt.Errorf(
				"the move numbers go from %d to %d: check that no moves are missing", before.number, n.number)}, nil
		}
	}
	return nil, nil
}

// lateStart warns of a game that is read from its first position, although its first number is that of a later move.
func lateStart(numbers []moveNumber, start game.State) *Fault {
	if len(numbers) == 0 {
		return nil
	}
	first := numbers[0]
	if first.ply > 0 || first.number < 2 || first.value == "" || !isStartOfRules(start) {
		return nil
	}
	return &Fault{Line: first.line, Reason: fmt.Errorf(
		"the move numbers start at %d: check that no moves are missing", first.number)}
}

func (t token) integer() int {
	number, _ := strconv.Atoi(t.text) // The lexer has checked the digits.
	return number
}
