package game

import (
	"slices"
	"strings"

	"quarrel/internal/game/rulefile"
	"quarrel/internal/text/spelling"
)

// Catalog is the games that a program knows.
type Catalog []Game

// IDs lists the games' names.
func (c Catalog) IDs() []string {
	var ids []string
	for _, g := range c {
		ids = append(ids, g.ID())
	}
	return ids
}

// Find returns a game by its ID or its title.
func (c Catalog) Find(id string) (Game, error) {
	index := slices.IndexFunc(c, func(g Game) bool {
		return strings.EqualFold(g.ID(), id) || strings.EqualFold(g.Title(), id)
	})
	if index < 0 {
		return nil, spelling.Unknown("game", id, c.IDs())
	}
	return c[index], nil
}

// ParseRules reads a rule file for whichever game it names.
func (c Catalog) ParseRules(text string) (Rules, error) {
	file, err := rulefile.Parse(text)
	if err != nil {
		return nil, err
	}
	if index, named := file.Word("game", c.IDs()); named {
		return c[index].ParseRules(text)
	}
	// A misspelled "game" gets a better message than a missing one.
	for _, key := range file.Names() {
		if _, edits := spelling.Nearest(key, []string{"game"}); edits <= 2 && key != "name" && key != "base" {
			file.Fail(key, "%v", spelling.Unknown("key", key, []string{"game"}))
		}
	}
	file.Fail("game", "missing: write game = %q, or another of %s", c[0].ID(), strings.Join(c.IDs(), ", "))
	return nil, file.Err()
}
