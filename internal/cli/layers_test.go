package cli

import (
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

// layers lists the packages as docs/architecture.md does. Each may import only those before it.
var layers = []string{
	"web", "spelling", "textfile", "rulefile", "tsgen", "arena", "game", "game/gametest", "stats", "evidence", "games/grid",
	"games/*/rules", "games/*/classic", "games/*/engine", "games/*/explain", "games/*/study", "games/*", "games/*/*test",
	"record", "ugi", "store", "store/storetest", "bots", "match", "analysis", "library", "lab", "cluster", "table", "server", "training", "games/*/train", "cli", "cmd/quarrel", "e2e", "docs/examples/bot",
}

func layerOf(pkg string) int {
	if exact := slices.Index(layers, pkg); exact >= 0 {
		return exact
	}
	return slices.IndexFunc(layers, func(pattern string) bool {
		matches, _ := path.Match(pattern, pkg)
		return matches
	})
}

// gameOf names the game whose folder holds a package, if any.
func gameOf(pkg string) string {
	parts := strings.Split(pkg, "/")
	if parts[0] != "games" || parts[1] == "grid" {
		return ""
	}
	return parts[1]
}

func TestImportsPointUpAndGamesStayBehindTheContract(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "quarrel/...").Output()
	if err != nil || len(out) == 0 {
		t.Fatal("go list:", err)
	}
	for line := range strings.Lines(string(out)) {
		var ours []string
		for pkg := range strings.FieldsSeq(line) {
			if rest, ok := strings.CutPrefix(pkg, "quarrel/"); ok {
				ours = append(ours, strings.TrimPrefix(rest, "internal/"))
			}
		}
		pkg := ours[0]
		if layerOf(pkg) < 0 {
			t.Errorf("%s has no layer", pkg)
		}
		for _, imported := range ours[1:] {
			if layerOf(imported) >= layerOf(pkg) {
				t.Errorf("%s imports %s, which is not above it", pkg, imported)
			}
			if gameOf(imported) != "" && gameOf(imported) != gameOf(pkg) && pkg != "cli" {
				t.Errorf("%s reaches into %s", pkg, imported)
			}
		}
	}
}
