package shape

import (
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

// levels lists the top folders as docs/architecture.md does. A folder imports only those of lower levels.
var levels = map[string]int{
	"fault":     0,
	"leftovers": 0,
	"stats":     1,
	"text":      1,
	"game":      2,
	"bot":       3,
	"store":     4,
	"play":      5,
	"lab":       5,
	"games":     5,
	"server":    6,
	"web":       6,
	"cli":       7,
	"cmd":       8,
	"tools":     8,
	"docs":      8,
	"test":      8,
}

// goList returns a line of words for each package that go list finds.
func goList(t *testing.T, format string) [][]string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", "list", "-f", format, "quarrel/...")
	out, err := cmd.Output()
	if err != nil {
		t.Fatal("go list:", err)
	}
	var lines [][]string
	for line := range strings.Lines(string(out)) {
		lines = append(lines, strings.Fields(line))
	}
	if len(lines) == 0 {
		t.Fatal("go list found nothing for", format)
	}
	return lines
}

// folders splits the path of one of our packages, less "internal".
func folders(pkg string) (parts []string, ours bool) {
	rest, ours := strings.CutPrefix(pkg, "quarrel/")
	return strings.Split(strings.TrimPrefix(rest, "internal/"), "/"), ours
}

// gameOf names the game whose folder holds a package, if any.
func gameOf(parts []string) string {
	if parts[0] != "games" || parts[1] == "grid" {
		return ""
	}
	return parts[1]
}

// objection says why one package may not import another, or returns "".
func objection(importer, imported string) string {
	from, _ := folders(importer)
	to, ours := folders(imported)
	level, known := levels[from[0]]
	switch {
	case !known:
		return "its folder has no level"
	case !ours:
		return ""
	case gameOf(to) != "" && gameOf(to) != gameOf(from) && from[0] != "cli" && from[0] != "tools":
		return "only cli and tools name a game"
	case from[0] == to[0], from[0] == "server" && to[0] == "web":
		return ""
	case levels[to[0]] >= level:
		return "it is not in a lower folder"
	}
	return ""
}

func TestAFolderImportsOnlyThoseBelowIt(t *testing.T) {
	for _, words := range goList(t, `{{.ImportPath}} {{join .Imports " "}}`) {
		for _, imported := range words[1:] {
			if why := objection(words[0], imported); why != "" {
				t.Errorf("%s imports %s, but %s", words[0], imported, why)
			}
		}
	}
}

func TestTheImportRuleRefusesWhatItShould(t *testing.T) {
	for _, pair := range [][2]string{
		{"internal/games/war/train", "internal/lab/match"},
		{"internal/lab/study", "web"},
		{"internal/lab/study", "internal/play/review"},
		{"internal/play/live", "internal/server"},
		{"internal/server", "internal/games/war"},
		{"internal/games/quax", "internal/games/war/rules"},
		{"internal/heap", "internal/game"},
	} {
		if objection("quarrel/"+pair[0], "quarrel/"+pair[1]) == "" {
			t.Errorf("%s may import %s", pair[0], pair[1])
		}
	}
}

func TestNoProgramLinksTestHelpers(t *testing.T) {
	isHelper := func(pkg string) bool {
		_, ours := folders(pkg)
		return pkg == "testing" || ours && strings.HasSuffix(path.Base(pkg), "test")
	}
	for _, words := range goList(t, `{{if eq .Name "main"}}{{.ImportPath}} {{join .Deps " "}}{{end}}`) {
		if i := slices.IndexFunc(words, isHelper); i >= 0 {
			t.Errorf("%s links %s", words[0], words[i])
		}
	}
}
