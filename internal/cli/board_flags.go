package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"quarrel/internal/game"
	"quarrel/internal/rulefile"
	"quarrel/internal/textfile"
)

func addRulesFlag(cmd *cobra.Command, target *string) {
	cmd.Flags().StringVar(target, "rules", game.Standard, "a built-in rule set, or a rule file")
}

// loadRules finds a rule set by its built-in name, or else as a file.
func loadRules(g game.Game, nameOrPath string) (game.Rules, error) {
	rules, unknownName := game.BuiltInRules(g, nameOrPath)
	if unknownName == nil {
		return rules, nil
	}
	rules, err := readRuleFile(nameOrPath, g.ParseRules)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(nameOrPath, `./\`) {
		return nil, unknownName
	}
	return rules, err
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

func (f *boardFlags) start(g game.Game) (game.State, error) {
	rules, err := loadRules(g, f.rules)
	if err != nil {
		return nil, err
	}
	if f.position != "" {
		return rules.SetUp(f.position)
	}
	return rules.Start(), nil
}
