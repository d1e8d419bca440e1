package library

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"slices"
	"strings"

	"quarrel/internal/game"
	"quarrel/internal/game/pgn"
	"quarrel/internal/store"
)

// unknownValues are what PGN writes in a tag whose value nobody gave.
var unknownValues = []string{"", "?", "-", "????.??.??"}

// asExported removes from the JSON of notes all that writing them as PGN would change: spacing, and braces in comments.
var asExported = strings.NewReplacer(`\\`, `\\`, " ", "", `\n`, "", `\r`, "", `\t`, "", "{", "(", "}", ")")

// fingerprint is equal for two games if all that their records say is equal: the rules, the start, the moves, the
// players, the outcome, the tags and the notes. So a game and its own export have the same one.
// Databases hold fingerprints, so a change here needs a migration that empties their table.
func (l Library) fingerprint(stored store.Game) store.Fingerprint {
	notes, _ := notesOf(stored) // A game whose notes cannot be read is known by the rest.
	notes.Tags = tellingTags(notes)
	notesJSON, _ := json.Marshal(notes)
	ref := stored.Ref
	if g, err := l.Games.Find(ref.Game); err == nil {
		ref.RuleText = game.CanonicalRuleText(g, ref.RuleText)
	}
	players := [2]string{cmp.Or(stored.Players[0], "?"), cmp.Or(stored.Players[1], "?")}
	text, _ := json.Marshal([]any{
		ref.RuleText, ref.Position, strings.Join(ref.Moves, " "), players, stored.Outcome.Result, stored.Outcome.Reason,
		asExported.Replace(string(notesJSON)),
	})
	sum := sha256.Sum256(text)
	return store.Fingerprint(sum[:])
}

// tellingTags sorts the tags that tell one game from another.
func tellingTags(notes pgn.Notes) []pgn.Tag {
	playedHere := notes.Tag("Event") == playedEvent
	var tags []pgn.Tag
	for _, tag := range notes.Tags {
		name := strings.ToLower(tag.Name)
		// Release 1 exported its games without their time control.
		if slices.Contains(unknownValues, tag.Value) || playedHere && name == "timecontrol" {
			continue
		}
		tags = append(tags, pgn.Tag{Name: name, Value: tag.Value})
	}
	slices.SortStableFunc(tags, func(a, b pgn.Tag) int { return strings.Compare(a.Name, b.Name) })
	return tags
}
