package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"quarrel/internal/game"
	"quarrel/internal/game/rulefile"
	"quarrel/internal/text/spelling"
	"quarrel/internal/text/textfile"
)

func addRulesFlag(cmd *cobra.Command, target *string) {
	cmd.Flags().StringVar(target, "rules", game.Standard, "a built-in or saved rule set, or a rule file")
}

// loadRules finds a rule set by its built-in name, or as a file, or else by the name under which it was saved.
func loadRules(cmd *cobra.Command, g game.Game, nameOrPath string) (game.Rules, error) {
	if rules, err := game.BuiltInRules(g, nameOrPath); err == nil {
		return rules, nil
	}
	rules, fileErr := readRuleFile(nameOrPath, g.ParseRules)
	// A folder does not count, since a study's folder often has the name of its rules.
	if info, err := os.Stat(nameOrPath); err == nil && !info.IsDir() {
		return rules, fileErr
	}
	saved, err := savedRules(cmd)
	names := game.BuiltInIDs(g)
	for _, set := range saved {
		if set.Game != g.ID() {
			continue
		}
		if set.Named(nameOrPath) {
			return g.ParseRules(set.Text)
		}
		names = append(names, set.Name)
	}
	if !errors.Is(fileErr, fs.ErrNotExist) || strings.ContainsAny(nameOrPath, `./\`) {
		return nil, fileErr
	}
	// If the user left off the extension, that file is the best suggestion.
	if hasContent(nameOrPath + ".toml") {
		names = []string{nameOrPath + ".toml"}
	}
	return nil, cmp.Or(err, spelling.Unknown(g.Title()+" rule set", nameOrPath, names))
}

func readRuleFile(path string, parse func(string) (game.Rules, error)) (game.Rules, error) {
	text, err := textfile.Read(path, rulefile.MaxSize)
	if err != nil {
		return nil, err
	}
	rules, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return rules, nil
}

// boardFlags choose the rules and the position on which a command works.
type boardFlags struct{ rules, position string }

func (f *boardFlags) add(cmd *cobra.Command) {
	addRulesFlag(cmd, &f.rules)
	cmd.Flags().StringVar(&f.position, "position", "", "start from this position")
}

func (f *boardFlags) start(cmd *cobra.Command, g game.Game) (game.State, error) {
	rules, err := loadRules(cmd, g, f.rules)
	if err != nil {
		return nil, err
	}
	if f.position != "" {
		return rules.SetUp(f.position)
	}
	return rules.Start(), nil
}
