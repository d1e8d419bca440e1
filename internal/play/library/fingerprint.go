package library

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/game/pgn"
	"quarrel/internal/store"
)

// unknownValues are what PGN writes in a tag whose value nobody gave.
var unknownValues = []string{"", "?", "-", "????.??.??"}

// fingerprint is equal for two games if all that their records say is equal: the rules, the start, the moves, the
// players, the outcome, the tags and the notes. So a game and its own export have the same one.
// Databases hold fingerprints, so a change here needs a migration that empties their table.
func (l Library) fingerprint(stored store.Game) store.Fingerprint {
	notes, _ := notesOf(stored) // A game whose notes cannot be read is known by the rest.
	return l.fingerprintWith(stored, notes)
}

// fingerprintWith is fingerprint for a game whose notes are at hand, since decoding them again is slow.
func (l Library) fingerprintWith(stored store.Game, notes pgn.Notes) store.Fingerprint {
	ref := stored.Ref
	players := game.Map(stored.Players[:], func(name string) string { return cmp.Or(pgn.Essence(name), "?") })
	intro := notes.Intro
	if len(notes.Moves) > 0 {
		intro += notes.Moves[0].Preface
	}
	// Most games have no notes on their moves, and then keep the moves only once.
	moves := notes.Moves
	if moves == nil {
		moves = pgn.Plain(ref.Moves)
	}
	text, _ := json.Marshal([]any{
		l.tellingRules(ref), ref.Position, players, stored.Outcome.Result, pgn.Essence(stored.Outcome.Reason),
		tellingTags(notes), pgn.Essence(intro), tellingMoves(moves),
	})
	sum := sha256.Sum256(text)
	return store.Fingerprint(sum[:])
}

// tellingRules is a game's rule file, or its game's ID if it plays as the standard one does.
// That is because format 1 drops the name of a copy of the standard rules.
func (l Library) tellingRules(ref game.Ref) string {
	g, err := l.Games.Find(ref.Game)
	if err != nil {
		return ref.RuleText
	}
	rules, err := game.CachedRules(g, ref.RuleText)
	if err != nil {
		return ref.RuleText
	}
	if game.BuiltInID(rules) == game.Standard {
		return g.ID()
	}
	return rules.Text()
}

// tellingMoves lists a line's moves and notes, without what writing them as PGN would change.
func tellingMoves(moves []pgn.Move) (words []string) {
	for i, m := range moves {
		words = append(words, m.Move)
		if len(m.Glyphs) > 0 {
			words = append(words, fmt.Sprint(m.Glyphs))
		}
		// In PGN, a comment between two moves belongs to the first.
		comment := m.Comment
		if i+1 < len(moves) {
			comment += moves[i+1].Preface
		}
		if essence := pgn.Essence(comment); essence != "" {
			words = append(words, "{"+essence)
		}
		for _, variation := range m.Variations {
			if len(variation) > 0 {
				words = append(words, "("+pgn.Essence(variation[0].Preface))
				words = append(append(words, tellingMoves(variation)...), ")")
			}
		}
	}
	return words
}

// tellingTags sorts the tags that tell one game from another.
func tellingTags(notes pgn.Notes) []pgn.Tag {
	playedHere := notes.Tag("Event") == playedEvent
	var tags []pgn.Tag
	for _, tag := range notes.Tags {
		name, value := strings.ToLower(tag.Name), pgn.Essence(tag.Value)
		// Release 1 exported its games without their time control.
		if slices.Contains(unknownValues, value) || playedHere && name == "timecontrol" {
			continue
		}
		tags = append(tags, pgn.Tag{Name: name, Value: value})
	}
	slices.SortStableFunc(tags, func(a, b pgn.Tag) int { return strings.Compare(a.Name, b.Name) })
	return tags
}
