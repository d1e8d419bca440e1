package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2/maybe"
	"github.com/spf13/cobra"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/games/war"
	wartrain "quarrel/internal/games/war/train"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/train"
	"quarrel/internal/text/textfile"
)

type trainFlags struct {
	learning train.Learning
	rules    string
	out      string
	nodes    int64
	asJSON   bool
	executor executorFlags
}

func trainCommand() *cobra.Command {
	var f trainFlags
	cmd := &cobra.Command{
		Use:   "train war",
		Short: "Teach War's engine a rule set",
		Long: "Train has the engine play itself under some rules, fits its weights to those games, and keeps the\n" +
			"new weights if they win a match against the old ones. If it is stopped, the same command goes on.",
		Example: "  quarrel train war --rules mine.toml --time 5m --out mine.weights\n" +
			"  quarrel balance war --rules mine.toml --bot engine:nodes=150,weights=mine.weights --out study",
		Args:      arguments(cobra.ExactArgs(1)),
		ValidArgs: []string{war.Game{}.ID()},
		RunE:      gameAction(f.run),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	addRulesFlag(cmd, &f.rules)
	flags.DurationVar(&f.learning.Time, "time", 5*time.Minute, "how long to train, with the gating match")
	flags.StringVar(&f.out, "out", "", "the file for the weights")
	flags.IntVar(&f.learning.Games, "games", 0, "stop sooner, after this many games of self-play and half as many more")
	flags.Int64Var(&f.nodes, "nodes", train.UsualNodes, "nodes a move")
	flags.Uint64Var(&f.learning.Seed, "seed", 1, "the source of all chance")
	flags.BoolVar(&f.asJSON, "json", false, "print the result as JSON")
	f.executor.add(cmd)
	return cmd
}

func (f *trainFlags) check(cmd *cobra.Command, g game.Game) error {
	switch l := &f.learning; {
	case g.ID() != war.Game{}.ID():
		return fmt.Errorf("only War's engine is trained for a rule set: %s's already plays all of them", g.Title())
	case f.out == "":
		return errors.New("--out must name a file for the weights")
	case l.Time <= 0 || l.Time > train.MaxTime:
		return fmt.Errorf("--time must be above 0, and at most %.0fh", train.MaxTime.Hours())
	case l.Games < 0 || l.Games > train.MaxGames:
		return fmt.Errorf("--games must be from 1 to %d", train.MaxGames)
	case f.nodes < 1:
		return errors.New("--nodes must be at least 1")
	}
	return f.executor.check(cmd)
}

// prepare begins with the weights that the file holds, if it has any.
func (f *trainFlags) prepare(cmd *cobra.Command, g game.Game) (err error) {
	l := &f.learning
	l.Folder = f.out + ".training"
	l.Rules, err = loadRules(cmd, g, f.rules)
	if err != nil {
		return err
	}
	l.Engine, err = bot.ParseBuiltIn(g, fmt.Sprint("engine:nodes=", f.nodes))
	if err != nil {
		return err
	}
	l.Learner, err = wartrain.NewLearner(l.Rules, "")
	if err != nil {
		return err
	}
	builtIn, _, err := l.Learner.Fit(cmd.Context())
	if err != nil {
		return err
	}
	weights, err := f.earlierWeights()
	if err != nil || weights == "" || weights == builtIn {
		return err
	}
	cmd.PrintErrf("It begins with the weights that %s holds for these rules.\n", f.out)
	l.Engine, err = l.Engine.WithWeights("", weights)
	if err != nil {
		return err
	}
	l.Learner, err = wartrain.NewLearner(l.Rules, weights)
	return err
}

// earlierWeights returns what the file holds. It refuses to replace anything but weights for the same rules.
func (f *trainFlags) earlierWeights() (string, error) {
	info, err := os.Stat(f.out)
	if errors.Is(err, os.ErrNotExist) || err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		return "", nil
	}
	foreign := fault.Invalid.Errorf("%s is not a sound weights file, and is left alone: name another", f.out)
	if err != nil || !info.Mode().IsRegular() {
		return "", foreign
	}
	text, readErr := textfile.Read(f.out, bot.MaxWeightsBytes)
	trained, err := f.learning.Engine.WithWeights("", text)
	if readErr != nil || err != nil {
		return "", foreign
	}
	if trained.CheckRules(f.learning.Rules) != nil {
		return "", fault.Invalid.Errorf("%s holds weights for other rules, and is left alone: "+
			"name another file, or delete it", f.out)
	}
	return text, nil
}

func (f *trainFlags) run(cmd *cobra.Command, g game.Game, _ []string) error {
	if err := f.check(cmd, g); err != nil {
		return usageError{err}
	}
	if err := f.prepare(cmd, g); err != nil {
		return err
	}
	l := &f.learning
	seconds := max(int(l.Time.Seconds()), 1)
	display := newProgress(cmd.ErrOrStderr(), seconds)
	l.OnProgress = func(spent time.Duration, standing func() string) {
		display.set(min(int(spent.Seconds()), seconds), standing)
	}
	title := fmt.Sprintf("%s training %s", g.Title(), filepath.Base(f.out))
	var report train.Report
	info := runInfo{title: title, game: g, bots: []bot.Spec{l.Engine}, checkpoint: l.Folder}
	err := f.executor.run(cmd, info, display, func(executor match.Executor) (err error) {
		report, err = l.Run(cmd.Context(), executor)
		return err
	})
	if err != nil {
		if interrupted(cmd, err) {
			cmd.PrintErrln("Stopped. " + resumeHint)
		}
		return err
	}
	if err := maybe.WriteFile(f.out, []byte(report.Weights), 0o666); err != nil {
		return fault.Storage.Wrap(err)
	}
	// Games that were never put to the test are kept, for a run with more time.
	if report.Gate.Score != nil {
		l.Forget()
	}
	if f.asJSON {
		return writeJSON(cmd.OutOrStdout(), report)
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), report.Describe(f.out))
	return err
}
