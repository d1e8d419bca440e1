package game

import (
	"io/fs"
	"slices"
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

// body is a rule set's text without the three lines of its header, the last of which is its name.
func body(r Rules) string { return strings.SplitN(r.Text(), "\n", 4)[3] }

// SameButForName reports whether two rule sets of one game play alike.
func SameButForName(a, b Rules) bool { return body(a) == body(b) }

// builtInIDs maps a game's ID to a map from the bodies of its built-in sets to their IDs.
var builtInIDs sync.Map

// BuiltInID returns the ID of the built-in set that plays just like these rules, or "" if there is none.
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
	index, named := file.Word("base", ids)
	if !named {
		return nil
	}
	base, err := BuiltInRules(g, ids[index])
	if err != nil {
		file.Fail("base", "%v", err)
	}
	return base
}
