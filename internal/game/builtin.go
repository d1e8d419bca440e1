package game

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"quarrel/internal/game/rulefile"
	"quarrel/internal/text/spelling"
)

// Standard is the ID of the rule set that every game has, and uses by default.
const Standard = "standard"

// BuiltIn is a rule set that ships with a game.
type BuiltIn struct {
	ID      string
	Summary string
	Source  string // its rule file
}

// EmbeddedRules reads the files sets/ID.toml, each of which opens with its summary as a comment.
// They are compiled in, so a missing one is a bug.
func EmbeddedRules(files fs.FS, ids ...string) []BuiltIn {
	sets := make([]BuiltIn, len(ids))
	for i, id := range ids {
		source, err := fs.ReadFile(files, "sets/"+id+".toml")
		if err != nil {
			panic(err)
		}
		comment, _, _ := strings.Cut(string(source), "\n")
		sets[i] = BuiltIn{ID: id, Summary: strings.TrimPrefix(comment, "# "), Source: string(source)}
	}
	return sets
}

// BuiltInIDs lists the names of a game's built-in rule sets.
func BuiltInIDs(g Game) []string {
	var ids []string
	for _, set := range g.BuiltIns() {
		ids = append(ids, set.ID)
	}
	return ids
}

// BuiltInRules loads a built-in rule set by name.
func BuiltInRules(g Game, id string) (Rules, error) {
	ids := BuiltInIDs(g)
	index := slices.Index(ids, strings.ToLower(id))
	if index < 0 {
		return nil, spelling.Unknown(g.Title()+" rule set", id, ids)
	}
	return CachedRules(g, g.BuiltIns()[index].Source)
}

// body is a rule set's text after its name, which ends the header on the third line.
func body(r Rules) string { return strings.SplitN(r.Text(), "\n", 4)[3] }

// SameButForName reports whether two rule sets of one game play alike.
func SameButForName(a, b Rules) bool { return body(a) == body(b) }

// builtInIDs maps a game's ID to the names of its built-in sets, by their bodies.
var builtInIDs sync.Map

// BuiltInID returns the name of the built-in set that rules equal in all but their name, or "".
func BuiltInID(rules Rules) string {
	g := rules.Game()
	known, ok := builtInIDs.Load(g.ID())
	if !ok {
		ids := map[string]string{}
		for _, set := range g.BuiltIns() {
			if builtIn, err := g.ParseRules(set.Source); err == nil {
				ids[body(builtIn)] = set.ID
			}
		}
		known, _ = builtInIDs.LoadOrStore(g.ID(), ids)
	}
	return known.(map[string]string)[body(rules)]
}

// BaseRules loads the built-in rule set that a file names as its base. It returns nil if there is none,
// and reports a wrong name on the file.
func BaseRules(g Game, file *rulefile.File) Rules {
	ids := BuiltInIDs(g)
	index := file.Choice("base", ids)
	if index < 0 {
		return nil
	}
	base, err := BuiltInRules(g, ids[index])
	if err != nil {
		file.Fail("base", "%v", err)
	}
	return base
}

// VariedRules loads a built-in rule set with some of the game's Settings changed.
func VariedRules(g Game, id string, settings map[string]float64) (Rules, error) {
	base, err := BuiltInRules(g, id)
	if err != nil || len(settings) == 0 {
		return base, err
	}
	var text strings.Builder
	rulefile.WriteHeader(&text, g.ID(), base.Name())
	fmt.Fprintf(&text, "base = %s\n", rulefile.Quote(id))
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		option, err := FindOption(g.Settings(), name)
		if err != nil {
			return nil, err
		}
		if err := option.Check(settings[name]); err != nil {
			return nil, err
		}
		fmt.Fprintf(&text, "%s = %s\n", option.Name, strconv.FormatFloat(settings[name], 'f', -1, 64))
	}
	return g.ParseRules(text.String())
}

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
	index := slices.IndexFunc(c, func(g Game) bool { return strings.EqualFold(g.ID(), id) || strings.EqualFold(g.Title(), id) })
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
	if index := file.Choice("game", c.IDs()); index >= 0 {
		return c[index].ParseRules(text)
	}
	for _, key := range file.Keys() {
		if _, edits := spelling.Nearest(key, []string{"game"}); edits <= 2 && key != "name" && key != "base" {
			file.Fail(key, "%v", spelling.Unknown("key", key, []string{"game"}))
		}
	}
	file.Fail("game", "missing: write game = %q, or another of %s", c[0].ID(), strings.Join(c.IDs(), ", "))
	return nil, file.Err()
}
