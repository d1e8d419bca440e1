package ugiserver

import (
	"errors"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"quarrel/internal/game"
)

// positionReader reads what follows "position". It remembers the last such text, with the state after each of its
// moves. A program that looks ahead changes only the last moves, so a step costs it little in a game of any length.
type positionReader struct {
	text  string
	stops []stop // after the word "moves", and after each move
}

// stop is a state, with the length of the text that leads to it.
type stop struct {
	length int
	state  game.State
}

// read changes nothing if the text is bad.
func (r *positionReader) read(text string, rules game.Rules) (game.State, error) {
	kept := r.stopsWithin(text)
	if len(kept) == 0 {
		start, err := readStart(text, rules)
		if err != nil || start.length == 0 {
			return start.state, err
		}
		kept = []stop{start}
	}
	last := kept[len(kept)-1]
	var added []stop
	for move := range strings.FieldsSeq(text[last.length:]) {
		next, err := last.state.Play(move)
		if err != nil || len(kept)+len(added) > game.MaxPlies {
			// Playing from the start gives the error the number of its move.
			return game.PlayAll(kept[0].state, strings.Fields(text[kept[0].length:]))
		}
		last = stop{length: endOf(move, text, last.length), state: next}
		added = append(added, last)
	}
	r.text = text
	kept = append(kept, added...)
	r.stops = kept
	return last.state, nil
}

// stopsWithin returns the stops that a new text also leads to.
func (r *positionReader) stopsWithin(text string) []stop {
	common := commonLength(text, r.text)
	shared := sort.Search(len(r.stops), func(i int) bool {
		length := r.stops[i].length
		if length > common {
			return true
		}
		// "a1" is not the start of "a10".
		next, _ := utf8.DecodeRuneInString(text[length:])
		return length < len(text) && !unicode.IsSpace(next)
	})
	return r.stops[:shared]
}

// commonLength returns the number of bytes with which two texts both begin.
func commonLength(a, b string) (length int) {
	shorter := min(len(a), len(b))
	// Strings are compared many bytes at a time, which a loop over bytes would not be.
	for _, block := range []int{1024, 32, 1} {
		for length+block <= shorter && a[length:length+block] == b[length:length+block] {
			length += block
		}
	}
	return length
}

// endOf returns where the next occurrence of a word ends.
func endOf(word, text string, from int) int {
	return from + strings.Index(text[from:], word) + len(word)
}

// readStart reads up to the word "moves". The stop's length is 0 if there is no such word.
func readStart(text string, rules game.Rules) (start stop, err error) {
	var words []string
	length := 0
	for word := range strings.FieldsSeq(text) {
		length = endOf(word, text, length)
		if word == "moves" {
			start.length = length
			break
		}
		words = append(words, word)
	}
	switch {
	case len(words) == 1 && words[0] == "startpos":
		start.state = rules.Start()
	case len(words) > 0 && words[0] == "fen":
		start.state, err = rules.SetUp(strings.Join(words[1:], " "))
	default:
		err = errors.New(`write "startpos" or "fen POSITION", and then "moves …" if there are any`)
	}
	return start, err
}
