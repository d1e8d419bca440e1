package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"quarrel/internal/bot"
	"quarrel/internal/game"
)

// addCompletion adds the command that prints completion scripts, and teaches them the values of the flags.
func addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	root.InitDefaultHelpCmd()
	examples := map[string]string{
		"help":       "quarrel help match",
		"completion": "source <(quarrel completion bash)",
		"bash":       "source <(quarrel completion bash)",
		"zsh":        "source <(quarrel completion zsh)",
		"fish":       "quarrel completion fish | source",
		"powershell": "quarrel completion powershell | Out-String | Invoke-Expression",
	}
	values := map[string]cobra.CompletionFunc{
		"rules": completeRules, "against": completeRules, "bot": completeBot,
		"game": cobra.FixedCompletions(games.IDs(), cobra.ShellCompDirectiveNoFileComp),
	}
	for _, cmd := range allBelow(root) {
		if example, ok := examples[cmd.Name()]; ok {
			cmd.Example = "  " + example
		}
		if cmd.Name() == "completion" {
			cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		}
		for name, complete := range values {
			_ = cmd.RegisterFlagCompletionFunc(name, complete) // It fails for a command without that flag.
		}
	}
}

func allBelow(parent *cobra.Command) (all []*cobra.Command) {
	for _, cmd := range parent.Commands() {
		all = append(all, cmd)
		all = append(all, allBelow(cmd)...)
	}
	return all
}

// gameThen completes a game as the first argument, and the others by a function.
func gameThen(rest cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) == 0 {
			return games.IDs(), cobra.ShellCompDirectiveNoFileComp
		}
		return rest(cmd, args, typed)
	}
}

var completeGame = gameThen(cobra.NoFileCompletions)

// gameNamed finds the game that a half-typed command is about.
func gameNamed(cmd *cobra.Command, args []string) (game.Game, bool) {
	id, _ := cmd.Flags().GetString("game")
	if id == "" && len(args) > 0 {
		id = args[0]
	}
	g, err := games.Find(id)
	return g, err == nil
}

// completeRules leaves files to the shell, once no built-in name fits.
func completeRules(cmd *cobra.Command, args []string, typed string) (names []string, _ cobra.ShellCompDirective) {
	if g, ok := gameNamed(cmd, args); ok {
		for _, set := range g.BuiltIns() {
			if strings.HasPrefix(set.ID, typed) {
				names = append(names, cobra.CompletionWithDesc(set.ID, set.Summary))
			}
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

func completeBot(cmd *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	if g, ok := gameNamed(cmd, args); ok {
		for _, kind := range bot.Kinds(g) {
			if kind.Name != "level" {
				names = append(names, cobra.CompletionWithDesc(kind.Name, kind.Summary))
			}
		}
		for level := 1; level <= game.Levels; level++ {
			names = append(names, fmt.Sprint("level:", level))
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
