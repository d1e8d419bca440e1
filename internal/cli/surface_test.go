package cli

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// These folders hold what scripts and saved games depend on. A release's never changes, and the last one only grows.
const release1, release2 = "testdata/release1", "testdata/release2"

// pin compares a part of the public surface with its files. With -update it adds what is new, and removes nothing.
func pin(name string, current map[string]bool) error {
	earlier, _ := os.ReadFile(filepath.Join(release1, name))
	for line := range strings.Lines(string(earlier)) {
		if !current[strings.TrimSpace(line)] {
			return fmt.Errorf("%s: this was in release 1, and is gone: %s", name, line)
		}
	}
	path := filepath.Join(release2, name)
	text, _ := os.ReadFile(path)
	added := maps.Clone(current)
	var gone []string
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		if !current[line] {
			gone = append(gone, line)
		}
		delete(added, line)
	}
	switch {
	case gone != nil:
		return fmt.Errorf("%s: this was released, and is gone:\n%s", path, strings.Join(gone, "\n"))
	case len(added) > 0 && !*update:
		lines := strings.Join(slices.Sorted(maps.Keys(added)), "\n")
		return fmt.Errorf("%s: this is new, so run go test ./internal/cli -update:\n%s", path, lines)
	case len(added) > 0:
		return os.WriteFile(path, []byte(strings.Join(slices.Sorted(maps.Keys(current)), "\n")+"\n"), 0o644)
	}
	return nil
}

// keyedByMove matches the objects whose keys are moves, which depend on how a bot plays.
var keyedByMove = regexp.MustCompile(`^(data|checkpoint\.searches\[\])\.(policy|scores|visits)$`)

// addShape notes each key of some JSON with its type. A game's own view is pinned as a whole, by web/src/api/wire.ts.
func addShape(shapes map[string]bool, path string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			holdsViews := strings.HasSuffix(path, ".replays[]") || strings.HasSuffix(path, ".boards[]")
			if key == "view" || holdsViews && key != "title" {
				inner = "opaque"
			}
			if keyedByMove.MatchString(path) {
				key = "MOVE"
			}
			addShape(shapes, path+"."+key, inner)
		}
	case []any:
		for _, inner := range value {
			addShape(shapes, path+"[]", inner)
		}
	case nil:
	default:
		shapes[path+": "+strings.Replace(fmt.Sprintf("%T", value), "float64", "number", 1)] = true
	}
}

func addShapes(shapes map[string]bool, label, text string) error {
	for decoder := json.NewDecoder(strings.NewReader(text)); decoder.More(); {
		var value any
		if err := decoder.Decode(&value); err != nil {
			return err
		}
		addShape(shapes, label, value)
	}
	return nil
}

func allCommands() []*cobra.Command {
	root := rootCommand()
	root.InitDefaultVersionFlag()
	return append(allBelow(root), root)
}

func TestEveryFlagIsPinned(t *testing.T) {
	flags := map[string]bool{}
	for _, cmd := range allCommands() {
		flags[cmd.CommandPath()] = true
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			line := fmt.Sprintf("%s --%s %s", cmd.CommandPath(), flag.Name, flag.Value.Type())
			// These two defaults depend on the machine.
			if flag.Name != "jobs" && flag.Name != "data" && flag.DefValue != "" {
				line += " = " + flag.DefValue
			}
			flags[line] = true
		})
	}
	if err := pin("flags.txt", flags); err != nil {
		t.Error(err)
	}
}
