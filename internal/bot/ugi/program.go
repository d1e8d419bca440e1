package ugi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/leftovers"
)

// DefaultTimeout is how long a program may take beyond its time.
const DefaultTimeout = 20 * time.Second

// stopGrace is how long a program has to answer "stop".
const stopGrace = 250 * time.Millisecond

// Settings say how programs are watched.
type Settings struct {
	// Timeout is how long a program may take to start, to answer a limit of nodes or depth, or beyond its move time.
	Timeout time.Duration
	Log     *slog.Logger // nil for none
	// Keeper holds the program's processes between games. If it is nil, each game gets a new one.
	Keeper *Keeper
}

// Program is a bot that is another program. It runs from Start or its first move until Release.
type Program struct {
	Command []string
	Rules   game.Rules
	Settings

	running
}

// running is a program that has been started. It has no process once that has ended.
type running struct {
	process   *process
	rulesFile string
	name      string
}

func (r *running) end() {
	if r.process != nil {
		r.process.end()
	}
	if r.rulesFile != "" {
		_ = os.Remove(r.rulesFile) // At worst, a small file stays in the temporary folder.
	}
	r.process, r.rulesFile = nil, ""
}

// maxNameLength is the number of characters that are kept of a program's name.
const maxNameLength = 100

// Name is what the program called itself when it started. It may be empty.
func (p *Program) Name() string { return p.name }

func (p *Program) timeout(ctx context.Context, beyond time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, beyond+cmp.Or(p.Timeout, DefaultTimeout), errSilent)
}

// Start runs the program, and gives it the rules.
func (p *Program) Start(ctx context.Context) (err error) {
	if p.process != nil || p.takeKept(ctx) {
		return nil
	}
	log := func(string, string) {}
	if p.Log != nil {
		logger := p.Log.With("program", strings.Join(p.Command, " "), "run", runs.Add(1))
		log = func(direction, line string) { logger.Info(direction + " " + line) }
	}
	p.process, err = startProcess(p.Command, log)
	if err == nil {
		err = p.handshake(ctx)
	}
	if err == nil {
		return nil
	}
	hint := ""
	if _, statErr := os.Stat(p.Command[0]); errors.Is(err, exec.ErrNotFound) && statErr == nil {
		hint = " (write ./" + p.Command[0] + ")"
	} else if errors.Is(err, errSilent) {
		hint = " (does it speak UGI, and flush each line?)"
	}
	return fmt.Errorf("cannot start %s: %w%s", strings.Join(p.Command, " "), p.fail(err), hint)
}

// takeKept begins a new game with a process from an earlier one. It ends one that has crashed or hung since.
func (p *Program) takeKept(ctx context.Context) bool {
	if p.Keeper == nil {
		return false
	}
	p.running = p.Keeper.take()
	if p.process == nil {
		return false
	}
	ctx, cancel := p.timeout(ctx, 0)
	defer cancel()
	if p.newGame(ctx) != nil {
		p.end()
	}
	return p.process != nil
}

// fail ends the program, and completes the error that it has caused.
func (p *Program) fail(err error) error {
	ended := p.process
	p.end()
	if ended == nil {
		return err
	}
	return ended.explain(err)
}

// runs tells the processes apart in the log.
var runs atomic.Int64

func (p *Program) handshake(ctx context.Context) error {
	ctx, cancel := p.timeout(ctx, 0)
	defer cancel()
	takesRules := false
	p.process.send("ugi")
	_, err := p.process.await(ctx, "ugiok", func(words []string) {
		if strings.EqualFold(optionName(words), RulesOption) {
			takesRules = true
		}
		if len(words) > 2 && words[0] == "id" && words[1] == "name" {
			p.name = fmt.Sprintf("%.*s", maxNameLength, strings.ToValidUTF8(strings.Join(words[2:], " "), "?"))
		}
	})
	if err != nil {
		return err
	}
	name := game.BuiltInID(p.Rules)
	if !takesRules && name != game.Standard {
		return errors.New("it has no Rules option, so it can play only the standard rules")
	}
	if name == "" {
		if err := p.writeRules(); err != nil {
			return err
		}
	}
	if takesRules {
		p.process.send(fmt.Sprintf("setoption name %s value %s", RulesOption, cmp.Or(name, p.rulesFile)))
	}
	// A program may put off all slow work, such as making its tables, until its first "isready".
	if err := p.awaitReady(ctx); err != nil {
		return err
	}
	return p.newGame(ctx)
}

func (p *Program) newGame(ctx context.Context) error {
	p.process.send("uginewgame")
	return p.awaitReady(ctx)
}

// awaitReady waits until the program has dealt with all that it was sent.
func (p *Program) awaitReady(ctx context.Context) error {
	p.process.send("isready")
	_, err := p.process.await(ctx, "readyok", func([]string) {})
	return err
}

const ruleFiles = "quarrel-rules-*.toml"

// removeOldRuleFiles clears away what killed matches have left. A program reads its rules long before a day is over.
var removeOldRuleFiles = sync.OnceFunc(func() { leftovers.Remove(ruleFiles, 24*time.Hour) })

func (p *Program) writeRules() error {
	removeOldRuleFiles()
	file, err := os.CreateTemp("", ruleFiles)
	if err != nil {
		return err
	}
	p.rulesFile = file.Name()
	_, err = file.WriteString(p.Rules.Text())
	return errors.Join(err, file.Close())
}

// Search asks the program for a move, which the caller must check. After an error the program has been ended.
func (p *Program) Search(
	ctx context.Context, s game.State, limits game.Limits, progress func(game.SearchResult),
) (game.SearchResult, error) {
	if s.Outcome().Over() {
		return game.SearchResult{}, game.ErrOver
	}
	if err := p.Start(ctx); err != nil {
		return game.SearchResult{}, err
	}
	var said thinking
	onInfo := func(words []string) {
		if words[0] == "info" && said.add(words[1:]) {
			progress(said.result(said.bestMove()))
		}
	}
	words, err := p.askForMove(ctx, s, limits.Within(game.Limits{}), onInfo)
	if err == nil && len(words) == 0 {
		err = errors.New("sent bestmove without a move")
	}
	if err != nil {
		return game.SearchResult{}, p.fail(err)
	}
	return said.result(words[0]), nil
}

// askForMove returns the words after "bestmove". If ctx ends first, the program has a moment to stop and answer.
func (p *Program) askForMove(
	ctx context.Context, s game.State, limits game.Limits, onInfo func(words []string),
) ([]string, error) {
	graceful, giveUp := context.WithCancelCause(context.WithoutCancel(ctx))
	defer giveUp(nil)
	stopWatching := context.AfterFunc(ctx, func() {
		time.AfterFunc(stopGrace, func() { giveUp(errSilent) })
	})
	defer stopWatching()
	waiting := ctx
	if !limits.Infinite {
		var cancel context.CancelFunc
		waiting, cancel = p.timeout(ctx, max(limits.MoveTime, limits.Clock.Left))
		defer cancel()
	}

	p.process.send(positionCommand(s, p.Rules))
	gettingReady, cancel := p.timeout(graceful, max(limits.MoveTime, limits.Clock.Left))
	defer cancel()
	if err := p.awaitReady(gettingReady); err != nil {
		return nil, err
	}
	p.process.send(goCommand(limits, game.SeatToMove(s)))
	words, err := p.process.await(waiting, "bestmove", onInfo)
	if err != nil && ctx.Err() != nil {
		p.process.send("stop")
		return p.process.await(graceful, "bestmove", onInfo)
	}
	return words, err
}

// Release ends the program, or hands it to its keeper.
func (p *Program) Release() {
	if p.Keeper == nil || p.process == nil {
		p.end()
		return
	}
	p.Keeper.keep(p.running)
	p.running = running{name: p.name}
}
