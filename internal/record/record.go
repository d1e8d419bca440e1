// Package record keeps games as PGN.
package record

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"quarrel/internal/game"
)

// Format is the version of what Quarrel adds to PGN.
const Format = 1

const lineWidth = 80

// Game is one game, with all that is needed to replay it.
type Game struct {
	Event, Date, Round string
	Players            [2]string  // by seat
	Final              game.State // its history holds the rules, the start and the moves
	Outcome            game.Outcome
	Comments           map[int]string // after a number of plies
}

var results = map[game.Result]string{game.Ongoing: "*", game.WhiteWon: "1-0", game.BlackWon: "0-1", game.Drawn: "1/2-1/2"}

// A tag is one line, so a rule file's line ends are written as \n, beside PGN's own two escapes.
var escapeTag = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", " ")

// A comment has no way to escape its closing brace.
var escapeComment = strings.NewReplacer("}", ")", "{", "(")

// Write writes the game as PGN, and a blank line after it.
func (g Game) Write(out io.Writer) error {
	var text strings.Builder
	start, moves := game.History(g.Final)
	for _, tag := range g.tags(start) {
		if tag[1] != "" {
			fmt.Fprintf(&text, "[%s \"%s\"]\n", tag[0], escapeTag.Replace(tag[1]))
		}
	}
	var words []string
	for ply, move := range moves {
		if ply%2 == 0 {
			move = strconv.Itoa(ply/2+1) + ". " + move
		}
		words = append(words, move)
		if comment := g.Comments[ply+1]; comment != "" {
			words = append(words, "{"+escapeComment.Replace(comment)+"}")
		}
	}
	column := lineWidth
	for _, word := range append(words, results[g.Outcome.Result]) {
		separator := " "
		if column += 1 + len(word); column > lineWidth {
			separator, column = "\n", len(word)
		}
		text.WriteString(separator + word)
	}
	_, err := io.WriteString(out, text.String()+"\n\n")
	return err
}

func (g Game) tags(start game.State) [][2]string {
	rules := start.Rules()
	var ruleFile string
	if game.BuiltInID(rules) != game.Standard {
		ruleFile = rules.Text()
	}
	return [][2]string{
		{"Event", cmp.Or(g.Event, "?")}, {"Site", "?"}, {"Date", cmp.Or(g.Date, "????.??.??")}, {"Round", cmp.Or(g.Round, "-")},
		{"White", g.Players[g.Final.Seat(game.White)]}, {"Black", g.Players[g.Final.Seat(game.Black)]},
		{"Result", results[g.Outcome.Result]}, {"Variant", rules.Game().Title()},
		{"SetUp", "1"}, {"FEN", start.Position()}, {"Termination", g.Outcome.Reason},
		{"QuarrelFormat", strconv.Itoa(Format)}, {"Rules", ruleFile},
	}
}
