package library

import (
	"context"
	"fmt"
	"io"
	"slices"

	"quarrel/internal/game/pgn"
	"quarrel/internal/store"
)

// Export writes games as PGN of a format, the oldest first.
// It goes on past a game that cannot be replayed, and says why for each.
func (l Library) Export(
	ctx context.Context, filter store.Filter, format int, out io.Writer,
) (unreadable []string, err error) {
	return l.eachRecord(ctx, filter, func(g pgn.Game, kind store.Kind) error {
		// Format 1 gave a played game no time control.
		if format == 1 && kind != store.Imported {
			g.Tags = slices.DeleteFunc(g.Tags, func(tag pgn.Tag) bool { return tag.Name == "TimeControl" })
		}
		return g.WriteFormat(out, format)
	})
}

// Unreadable says why, for each game that cannot be replayed.
func (l Library) Unreadable(ctx context.Context) ([]string, error) {
	return l.eachRecord(ctx, store.Filter{}, func(pgn.Game, store.Kind) error { return nil })
}

func (l Library) eachRecord(
	ctx context.Context, filter store.Filter, use func(pgn.Game, store.Kind) error,
) (unreadable []string, err error) {
	for stored, err := range l.Store.Each(ctx, filter) {
		if err != nil {
			return unreadable, err
		}
		g, err := l.recordOf(stored)
		if err != nil {
			names := stored.Players[0] + ", " + stored.Players[1]
			unreadable = append(unreadable, fmt.Sprintf("the game %s, %.120q (%v)", stored.ID, names, err))
			continue
		}
		if err := use(g, stored.Kind); err != nil {
			return unreadable, err
		}
	}
	return unreadable, nil
}
