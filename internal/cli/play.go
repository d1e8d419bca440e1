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

// standings is what a match or a rating makes of its games so far.
type standings interface {
	Standing() string
	Write(out io.Writer) error
}

// run plays the match, and prints its report.
func (f *playFlags) run(cmd *cobra.Command, title string, sumUp func(*match.Tally) standings) error {
	m := &f.match
	total := m.Total()
	if m.SPRT != nil {
		total = unknownTotal
	}
	var tally *match.Tally
	display := &matchProgress{progress: newProgress(cmd.ErrOrStderr(), total), names: m.Names(), sumUp: sumUp}
	info := runInfo{title: title, game: m.Rules.Game(), bots: m.Bots, checkpoint: f.checkpoint}
	err := f.executor.run(cmd, info, display.progress, func(executor match.Executor) (err error) {
		tally, err = f.play(cmd, executor, display)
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
		return errors.Join(writeJSON(cmd.OutOrStdout(), sumUp(tally)), err)
	}
	return errors.Join(sumUp(tally).Write(cmd.OutOrStdout()), err)
}

func (f *playFlags) play(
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
		settings := ugi.Settings{Timeout: f.timeout, Log: files.log}
		if f.keepPrograms {
			settings.Keeper = new(ugi.Keeper)
			defer settings.Keeper.Close()
		}
		m.Bots[i] = spec.Watched(settings)
	}
	runner := match.Runner{Executor: executor, Checkpoint: files.checkpoint}
	return m.Run(cmd.Context(), runner, match.Output{OnGame: display.show, Files: files.Files})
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
	match.Files
	checkpoint *match.Checkpoint
	log        *slog.Logger
	closers    []io.Closer
}

func (f *playFlags) openFiles(cmd *cobra.Command) (files matchFiles, err error) {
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
		files.PGN, err = match.OpenPGN(f.pgnOut, f.match.Rules.Game(), files.resumed())
		if err != nil {
			return files, err
		}
		files.closers = append(files.closers, files.PGN)
		files.Comments = f.comments
	}
	if f.dataOut != "" {
		files.Data, err = match.OpenData(f.dataOut, files.resumed())
		if err != nil {
			return files, err
		}
		files.closers = append(files.closers, files.Data)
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
	sumUp    func(*match.Tally) standings
	forfeits int
}

func (p *matchProgress) show(g match.Game, tally *match.Tally) {
	if g.Forfeit && p.forfeits < maxForfeitsShown {
		p.forfeits++
		p.say(fmt.Sprintf("Game %d, %s against %s, is forfeited: %s",
			g.Index+1, p.names[g.Bots[game.First]], p.names[g.Bots[game.Second]], g.Outcome.Reason))
	}
	p.set(g.Index+1, func() string { return p.sumUp(tally).Standing() })
}
