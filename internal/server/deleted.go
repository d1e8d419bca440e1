package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"

	"quarrel/internal/fault"
	"quarrel/internal/play/library"
	"quarrel/internal/store"
	"quarrel/internal/text/spelling"
)

// deletedPageSize is the number of deletions on a page of their list.
const deletedPageSize = 50

// DeletedKind says what a deletion was of.
type DeletedKind string

// The kinds.
const (
	DeletedGames DeletedKind = "games"
	DeletedRules DeletedKind = "rules"
	DeletedStudy DeletedKind = "study"
)

// Values lists the kinds.
func (DeletedKind) Values() []string {
	return []string{string(DeletedGames), string(DeletedRules), string(DeletedStudy)}
}

// RestoreCommand undoes a deletion.
type RestoreCommand struct {
	Kind  DeletedKind `json:"kind,omitempty"` // games, if it is absent
	Stamp int64       `json:"stamp"`          // the time of the deletion, in microseconds since 1970
}

// DeletedEntry is a deletion that can be undone.
type DeletedEntry struct {
	RestoreCommand
	Title  string `json:"title"`
	Detail string `json:"detail"`
}

// DeletedPage is some of the deletions, the latest first.
type DeletedPage struct {
	Entries []DeletedEntry `json:"entries"`
	Next    string         `json:"next,omitempty"` // the cursor of the next page
}

// EraseCommand erases deleted things at once. Its bound spares what has been deleted since the user saw the list.
type EraseCommand struct {
	UpTo int64 `json:"upTo"` // a stamp
}

func (h Host) listDeleted(r *http.Request) (any, error) {
	cursor := cmp.Or(r.URL.Query().Get("cursor"), strconv.FormatInt(math.MaxInt64, 10))
	before, err := strconv.ParseInt(cursor, 10, 64)
	if err != nil {
		return nil, fault.Invalid.Errorf("%s is not the cursor of a page", spelling.Quote(cursor))
	}
	entries, err := h.deletedBefore(r.Context(), before, deletedPageSize+1)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(entries, func(a, b DeletedEntry) int { return cmp.Compare(b.Stamp, a.Stamp) })
	if len(entries) <= deletedPageSize {
		return DeletedPage{Entries: entries}, nil
	}
	entries = entries[:deletedPageSize]
	return DeletedPage{Entries: entries, Next: fmt.Sprint(entries[len(entries)-1].Stamp)}, nil
}

// deletedBefore returns the deletions below a stamp. Of each kind, it has at least the latest ones up to a limit.
func (h Host) deletedBefore(ctx context.Context, before int64, limit int) ([]DeletedEntry, error) {
	entries := []DeletedEntry{}
	deletions, err := h.Library.Store.DeletedGames(ctx, before, limit)
	if err != nil {
		return nil, err
	}
	for _, deletion := range deletions {
		entries = append(entries, h.gamesEntry(deletion))
	}
	ruleSets, err := h.Library.Store.DeletedRuleSets(ctx, before, limit)
	if err != nil {
		return nil, err
	}
	for _, set := range ruleSets {
		entries = append(entries, DeletedEntry{
			RestoreCommand: RestoreCommand{Kind: DeletedRules, Stamp: set.Stamp},
			Title:          set.Name,
			Detail:         "A rule set for " + h.titleOf(set.Game),
		})
	}
	for _, deleted := range h.Studies.ListDeleted() {
		if deleted.Stamp < before {
			entries = append(entries, DeletedEntry{
				RestoreCommand: RestoreCommand{Kind: DeletedStudy, Stamp: deleted.Stamp},
				Title:          deleted.Title,
				Detail:         fmt.Sprintf("A study, at game %d of %d", deleted.Played, deleted.Total),
			})
		}
	}
	return entries, nil
}

func (h Host) gamesEntry(deletion store.DeletedGames) DeletedEntry {
	g := deletion.Sample
	entry := DeletedEntry{RestoreCommand: RestoreCommand{Kind: DeletedGames, Stamp: deletion.Stamp}}
	entry.Title = library.NameOf(g)
	if entry.Title == "" && g.Players != [2]string{} {
		entry.Title = cmp.Or(g.Players[0], "Player 1") + " against " + cmp.Or(g.Players[1], "Player 2")
	}
	entry.Title = cmp.Or(entry.Title, "A game without a name")
	entry.Detail = fmt.Sprintf("A game of %s, at turn %d", h.titleOf(g.Ref.Game), max(len(g.Ref.Moves)+1, 2)/2)
	if deletion.Games > 1 {
		entry.Detail = "One of them: " + entry.Title
		entry.Title = fmt.Sprint(deletion.Games, " games")
	}
	return entry
}

func (h Host) titleOf(gameID string) string {
	g, err := h.Library.Games.Find(gameID)
	if err != nil {
		return gameID
	}
	return g.Title()
}

func (h Host) restore(r *http.Request, c RestoreCommand) (any, error) {
	switch cmp.Or(c.Kind, DeletedGames) {
	case DeletedGames:
		return struct{}{}, h.restoreGames(r.Context(), c.Stamp)
	case DeletedRules:
		return struct{}{}, h.Library.Store.RestoreRuleSet(r.Context(), c.Stamp)
	case DeletedStudy:
		return struct{}{}, h.Studies.Restore(c.Stamp)
	}
	return nil, spelling.Unknown("kind", string(c.Kind), c.Kind.Values())
}

func (h Host) restoreGames(ctx context.Context, stamp int64) error {
	if err := h.Library.Store.Restore(ctx, stamp); err != nil {
		return err
	}
	// The games are back even if their guests cannot be let in. Inviting them again says why.
	if h.Guests != nil {
		_ = h.Guests.OpenIfExpected(ctx)
	}
	return nil
}

func (h Host) eraseDeleted(r *http.Request, c EraseCommand) (any, error) {
	before := min(c.UpTo, math.MaxInt64-1) + 1
	return struct{}{}, errors.Join(h.Studies.EraseDeleted(before), h.Library.Store.EraseDeleted(r.Context(), before))
}
