package cli

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strconv"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"quarrel/internal/bots"
	"quarrel/internal/game"
	"quarrel/internal/match"
	"quarrel/internal/record"
	"quarrel/internal/ugi"
)

// maxForfeitsShown keeps a broken bot from burying the report.
const maxForfeitsShown = 10

func matchCommand() *cobra.Command {
	var flags matchFlags
	cmd := &cobra.Command{
		Use:   "match GAME BOT BOT...",
		Short: "Play bots against each other",
		Long: "Match plays every two bots against each other, in pairs of games from one random opening.\n\n" +
			"A BOT is random, classic, level:1 to level:10, engine, or 'exec:PROGRAM ARGS' for any UGI program.\n" +
			"Options follow a colon, as in classic:depth=4,noise=0 or engine:movetime=100ms,threads=2.",
		Example: "  quarrel match war level:4 classic --games 200\n" +
			"  quarrel match quax 'exec:./new' 'exec:./old' --tc 5+0.05 --sprt elo0=0,elo1=10 --checkpoint test.jsonl",
		Args:              arguments(cobra.MinimumNArgs(3)),
		ValidArgsFunction: completeGame,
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
	if m.Rules, err = loadRules(cmd, g, f.rules); err != nil {
		return err
	}
	for _, text := range botTexts {
		spec, err := bots.Parse(g, text)
		if err != nil {
			return err
		}
		m.Bots = append(m.Bots, spec)
		if !cmd.Flags().Changed("jobs") {
			f.jobs = min(f.jobs, max(runtime.GOMAXPROCS(0)/spec.Threads(), 1))
		}
	}
	files, err := f.openFiles(cmd)
	defer func() { err = errors.Join(err, files.close()) }()
	if err != nil {
		return err
	}
	for i, spec := range m.Bots {
		m.Bots[i] = spec.Watched(ugi.Settings{Timeout: f.timeout, Log: files.log})
	}
	progress := newMatchProgress(cmd.ErrOrStderr(), m)
	runner := match.Runner{Jobs: f.jobs, Checkpoint: files.checkpoint}
	runner.OnGame = func(result match.Result, final game.State, tally *match.Tally) error {
		progress.show(result, tally)
		return files.saveGame(m, result, final)
	}
	tally, err := runner.Run(cmd.Context(), m)
	_ = progress.bar.Clear()
	// An interrupted match still reports what it has.
	if err != nil && cmd.Context().Err() == nil {
		return err
	}
	if f.asJSON {
		return errors.Join(writeJSON(cmd.OutOrStdout(), tally.Report()), err)
	}
	return errors.Join(tally.Report().Write(cmd.OutOrStdout()), err)
}

type matchFiles struct {
	checkpoint *match.Checkpoint
	pgn        io.Writer
	log        *slog.Logger
	closers    []io.Closer
}

func (f *matchFlags) openFiles(cmd *cobra.Command) (files matchFiles, err error) {
	var pgnPath string
	if f.pgnOut != "" {
		if pgnPath, err = filepath.Abs(f.pgnOut); err != nil {
			return files, err
		}
		// A resumed match writes its own file again. Its checkpoint names that file, and refuses any other.
		if hasContent(pgnPath) && !hasContent(f.checkpoint) {
			return files, fmt.Errorf("%s exists, and is left alone: name a new file", f.pgnOut)
		}
	}
	if f.checkpoint != "" {
		if files.checkpoint, err = match.OpenCheckpoint(f.checkpoint, &f.match, cmd.Flags().Changed("seed"), pgnPath); err != nil {
			return files, err
		}
		files.closers = append(files.closers, files.checkpoint)
	}
	if f.pgnOut != "" {
		file, err := os.Create(f.pgnOut)
		if err != nil {
			return files, err
		}
		files.pgn, files.closers = file, append(files.closers, file)
	}
	if f.log != "" {
		file, err := os.OpenFile(f.log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
		if err != nil {
			return files, err
		}
		files.log, files.closers = slog.New(slog.NewTextHandler(file, nil)), append(files.closers, file)
	}
	return files, nil
}

func hasContent(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0
}

func (files *matchFiles) close() (err error) {
	for _, file := range files.closers {
		err = errors.Join(err, file.Close())
	}
	return err
}

func (files *matchFiles) saveGame(m *match.Match, result match.Result, final game.State) error {
	if files.pgn == nil {
		return nil
	}
	names := m.Names()
	_, moves := game.History(final)
	notes := record.Notes{Moves: record.Plain(moves), Tags: []record.Tag{
		{Name: "Event", Value: fmt.Sprint("Quarrel match, seed ", m.Seed)}, {Name: "Round", Value: strconv.Itoa(result.Index + 1)},
	}}
	if opening := len(result.Opening); opening > 0 {
		notes.Moves[opening-1].Comment = "end of the random opening"
	}
	return record.Game{
		Players: [2]string{names[result.Bots[0]], names[result.Bots[1]]}, Final: final, Outcome: result.Outcome, Notes: notes,
	}.Write(files.pgn)
}

type matchProgress struct {
	out      io.Writer
	names    []string
	bar      *progressbar.ProgressBar
	forfeits int
}

func newMatchProgress(out io.Writer, m *match.Match) *matchProgress {
	total := m.Total()
	if m.SPRT != nil {
		total = -1
	}
	return &matchProgress{out: out, names: m.Names(), bar: newProgressBar(out, total, "")}
}

func (p *matchProgress) show(result match.Result, tally *match.Tally) {
	if result.Forfeit {
		if p.forfeits++; p.forfeits <= maxForfeitsShown {
			_ = p.bar.Clear()
			fmt.Fprintf(p.out, "Game %d, %s against %s, is forfeited: %s\n",
				result.Index+1, p.names[result.Bots[0]], p.names[result.Bots[1]], result.Outcome.Reason)
		}
	}
	report := tally.Report()
	standing := report.Bots[0].String()
	if report.SPRT != nil {
		standing += fmt.Sprintf(" LLR %.2f", report.SPRT.LLR)
	}
	p.bar.Describe(standing)
	_ = p.bar.Add(1) // A bar that cannot be drawn does not matter to the match.
}
