package store

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"strings"

	"golang.org/x/text/unicode/norm"
	"modernc.org/sqlite"
)

// Migrations call these two functions, to index the games that an earlier release has stored.
func init() {
	for name, convert := range map[string]func(string) string{"searchable": searchable, "comments_in": commentsIn} {
		sqlite.MustRegisterDeterministicScalarFunction(name, 1,
			func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
				text, _ := args[0].(string)
				return convert(text), nil
			})
	}
}

// plainLetters respells the letters whose stroke or ligature Unicode does not take for an accent.
var plainLetters = strings.NewReplacer(
	"ø", "o", "ł", "l", "đ", "d", "ð", "d", "ħ", "h", "ı", "i", "æ", "ae", "œ", "oe", "þ", "th", "’", "'")

// searchable reduces a text to what a search compares: no capitals, and no accents, however they were composed.
func searchable(text string) string {
	withoutAccents := strings.Map(func(r rune) rune {
		// Only this block is dropped. The marks of scripts such as Devanagari are vowels.
		if r >= 0x300 && r <= 0x36f {
			return -1
		}
		return r
	}, norm.NFKD.String(text))
	return plainLetters.Replace(fold(withoutAccents))
}

func (g *Game) words() string { return searchable(g.Players[0] + "\n" + g.Players[1] + "\n" + g.Title) }

// commentKeys stand in an imported game's Details before what people wrote.
// No string in JSON can hold one, since the quotes in a string are escaped.
var commentKeys = []string{`"intro":`, `"preface":`, `"comment":`}

// commentsIn returns the searchable text of all comments in a game's Details.
// It decodes only the comments, since decoding every move would slow an import.
func commentsIn(details string) string {
	var comments strings.Builder
	for _, key := range commentKeys {
		for _, afterKey := range strings.Split(details, key)[1:] {
			var text string
			if json.NewDecoder(strings.NewReader(afterKey)).Decode(&text) == nil {
				comments.WriteString(text + "\n")
			}
		}
	}
	return searchable(comments.String())
}

// indexComments keeps comments apart from the words of the list's index, which must stay small to be quick.
func indexComments(tx *sql.Tx, number int64, g Game) error {
	if g.Kind != Imported {
		return nil
	}
	comments := commentsIn(g.Details)
	if comments == "" {
		_, err := tx.Exec(`DELETE FROM comments WHERE number = ?`, number)
		return err
	}
	_, err := tx.Exec(`REPLACE INTO comments VALUES (?, ?)`, number, comments)
	return err
}
