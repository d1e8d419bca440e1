package cli

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"quarrel/internal/bot"
	"quarrel/internal/bot/ugi"
	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/lab/match"
)

// maxForfeitsShown keeps a broken bot from burying the report.
const maxForfeitsShown = 10

const resumeHint = "Run the same command to go on."

func matchCommand() *cobra.Command {
	var flags matchFlags
	cmd := &cobra.Command{
		Use:   "match GAME BOT BOT...",
		Short: "Play bots against each other",
		Long: "Match plays every two bots against each other, in pairs of games from one random opening.\n\n" +
			"A BOT is random, classic, level:1 to level:10, engine, or 'exec:PROGRAM ARGS' for any UGI program.\n" +
			"Options follow a colon, as in classic:depth=4,noise=0 or engine:movetime=100ms,threads=2.",
		Example: "  quarrel match war level:4 classic --games 200\n" +
			"  quarrel match quax 'exec:./new' 'exec:./old' --tc 5+0.05 --sprt elo0=0,elo1=10 " +
			"--checkpoint test.jsonl",
		Args:              arguments(cobra.MinimumNArgs(3)),
		ValidArgsFunction: gameThen(completeBot),
		RunE:              gameAction(flags.run),
	}
	flags.add(cmd)
	return cmd
}

func (f *matchFlags) run(cmd *cobra.Command, g game.Game, botTexts []string) (err error) {
	if err := f.check(cmd, len(botTexts)); err != nil {
		return usageError{err}
	}
	m := &f.match
	m.Rules, err = loadRules(cmd, g, f.rules)
	if err != nil {
		return err
	}
	for _, text := range botTexts {
		spec, err := bot.Parse(g, text)
		if err != nil {
			return err
		}
		m.Bots = append(m.Bots, spec)
	}
	total := m.Total()
	if m.SPRT != nil {
		total = unknownTotal
	}
	var tally *match.Tally
	display := newProgress(cmd.ErrOrStderr(), total)
	title := fmt.Sprintf("%s match %s", g.Title(), strings.Join(m.Names(), " v "))
	info := runInfo{title: title, game: g, bots: m.Bots, checkpoint: f.checkpoint}
	err = f.executor.run(cmd, info, display, func(executor match.Executor) (err error) {
		tally, err = f.play(cmd, executor, &matchProgress{progress: display, names: m.Names()})
		return err
	})
	// An interrupted match still reports what it has.
	if err != nil && (!interrupted(cmd, err) || tally == nil) {
		return err
	}
	if err != nil && f.checkpoint != "" {
		defer cmd.PrintErrln(resumeHint)
	}
	if f.asJSON {
		return errors.Join(writeJSON(cmd.OutOrStdout(), tally.Report()), err)
	}
	return errors.Join(tally.Report().Write(cmd.OutOrStdout()), err)
}

func (f *matchFlags) play(
	cmd *cobra.Command, executor match.Executor, display *matchProgress,
) (_ *match.Tally, err error) {
	m := &f.match
	files, err := f.openFiles(cmd)
	defer func() { err = errors.Join(err, files.close()) }()
	if err != nil {
		return nil, err
	}
	if files.resumed() {
		display.say("Resuming from " + f.checkpoint +
			". Its games are not played again, even if a bot has changed since.")
	}
	if unsent := unsentLimits(m.Limits); unsent != "" && slices.ContainsFunc(m.Bots, bot.Spec.IsProgram) {
		display.say("UGI allows one kind of limit, so programs are not sent " + unsent + ".")
	}
	for i, spec := range m.Bots {
		m.Bots[i] = spec.Watched(ugi.Settings{Timeout: f.timeout, Log: files.log})
	}
	runner := match.Runner{Executor: executor, Checkpoint: files.checkpoint}
	return m.Run(cmd.Context(), runner, match.Output{OnGame: display.show, PGN: files.pgn})
}

// unsentLimits names the flags of the limits to which a program will not keep, since it never hears of them.
func unsentLimits(limits game.Limits) string {
	sent := ugi.OneLimit(limits)
	var flags []string
	if limits.Nodes != sent.Nodes {
		flags = append(flags, "--nodes")
	}
	if limits.Depth != sent.Depth {
		flags = append(flags, "--depth")
	}
	return strings.Join(flags, " or ")
}

type matchFiles struct {
	checkpoint *match.Checkpoint
	pgn        *match.PGNFile
	log        *slog.Logger
	closers    []io.Closer
}

func (f *matchFlags) openFiles(cmd *cobra.Command) (files matchFiles, err error) {
	if f.checkpoint != "" {
		given := cmd.Flags().Changed
		files.checkpoint, err = f.match.OpenCheckpoint(f.checkpoint, match.Defaults{
			Seed:         !given("seed"),
			MaxPlies:     !given("max-plies"),
			TimeMargin:   !given("timemargin"),
			OpeningPlies: !given("opening-plies"),
		}, f.pgnOut)
		if err != nil {
			return files, err
		}
		files.closers = append(files.closers, files.checkpoint)
	}
	if f.pgnOut != "" {
		files.pgn, err = match.OpenPGN(f.pgnOut, f.match.Rules.Game(), files.resumed())
		if err != nil {
			return files, err
		}
		files.closers = append(files.closers, files.pgn)
	}
	if f.log != "" {
		file, err := os.OpenFile(f.log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
		if err != nil {
			return files, fault.Storage.Wrap(err)
		}
		files.log = slog.New(slog.NewTextHandler(file, nil))
		files.closers = append(files.closers, file)
	}
	return files, nil
}

func (files *matchFiles) resumed() bool { return files.checkpoint != nil && files.checkpoint.Resumed() }

func (files *matchFiles) close() (err error) {
	for _, file := range files.closers {
		err = errors.Join(err, file.Close())
	}
	return err
}

type matchProgress struct {
	*progress
	names    []string
	forfeits int
}

func (p *matchProgress) show(g match.Game, tally *match.Tally) {
	if g.Forfeit && p.forfeits < maxForfeitsShown {
		p.forfeits++
		p.say(fmt.Sprintf("Game %d, %s against %s, is forfeited: %s",
			g.Index+1, p.names[g.Bots[game.First]], p.names[g.Bots[game.Second]], g.Outcome.Reason))
	}
	p.set(g.Index+1, func() string { return tally.Report().Standing() })
}
