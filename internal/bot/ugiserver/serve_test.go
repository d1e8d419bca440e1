package ugiserver_test

import (
	"bufio"
	"context"
	"io"
	"strings"
	"testing"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/bot/ugiserver"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
)

type conversation struct {
	t   *testing.T
	in  io.WriteCloser
	out *bufio.Scanner
}

func talkTo(t *testing.T, g game.Game, text string) conversation {
	t.Helper()
	spec, err := bot.Parse(g, text)
	if err != nil {
		t.Fatal(err)
	}
	return serve(t, g, spec.Options(), func(rules game.Rules, options map[string]float64) game.Bot {
		return spec.With(options).New(rules, 1)
	})
}

func serve(
	t *testing.T, g game.Game, options []game.Option, newBot func(game.Rules, map[string]float64) game.Bot,
) conversation {
	commands, in := io.Pipe()
	out, answers := io.Pipe()
	go func() {
		defer answers.Close()
		ugiserver.Serve(t.Context(), commands, answers, ugiserver.Config{
			Name:      "Test",
			Rules:     gametest.Standard(t, g),
			RulesName: game.Standard,
			LoadRules: func(name string) (game.Rules, error) { return game.BuiltInRules(g, name) },
			Options:   options,
			NewBot:    newBot,
		})
	}()
	t.Cleanup(func() { out.Close() })
	return conversation{t, in, bufio.NewScanner(out)}
}

// ask sends commands, and returns the lines up to the first that starts with a prefix.
func (d conversation) ask(commands, prefix string) string {
	d.t.Helper()
	go func() { _, _ = io.WriteString(d.in, commands+"\n") }()
	var heard strings.Builder
	for d.out.Scan() {
		heard.WriteString(d.out.Text() + "\n")
		if strings.HasPrefix(d.out.Text(), prefix) {
			return heard.String()
		}
	}
	d.t.Fatalf("%.60q ended without %q:\n%s", commands, prefix, &heard)
	return ""
}

func (d conversation) want(commands, prefix string, phrases ...string) {
	d.t.Helper()
	heard := d.ask(commands, prefix)
	for _, phrase := range phrases {
		if !strings.Contains(heard, phrase) {
			d.t.Errorf("%.60q gave no %q in:\n%s", commands, phrase, heard)
		}
	}
}

func TestHandshakeOptionsAndLimits(t *testing.T) {
	d := talkTo(t, war.Game{}, "engine")
	d.want("ugi", "ugiok", "id name", "option name Threads type spin",
		"option name Hash type spin default 256", "option name MultiPV", "option name Rules")
	d.want("setoption name multipv value 2\r\nsetoption name Threads value 2\nposition startpos moves e1e5\ngo depth 3",
		"bestmove", "info depth 3 nodes", " nps ", "multipv 2 score cp")
	d.want("setoption name Rules value skirmish\nposition startpos moves a3a4\nisready", "readyok")
	d.want("go p1time 0 p2time 300 p1inc 0 p2inc 10", "bestmove", "info depth")
	d.want("position fen I3C/5/4t/5/c4 00000/00000/00000/00000/00000 b - 0\ngo nodes 100",
		"bestmove", "score mate 1 pv e3e5", "bestmove e3e5\n")
}

func TestEveryBotAnswersDuringAnEndlessSearch(t *testing.T) {
	for _, g := range []game.Game{war.Game{}, quax.Game{}} {
		for _, kind := range bot.Kinds(g) {
			d := talkTo(t, g, kind.Name)
			heard := d.ask("setoption name hash value 8\ngo infinite\nisready", "readyok")
			if strings.Contains(heard, "bestmove") {
				t.Errorf("%s answered before stop:\n%s", kind.Name, heard)
			}
			lines := strings.Split(strings.TrimSpace(d.ask("stop", "bestmove")), "\n")
			if !strings.HasPrefix(lines[len(lines)-2], "info depth") {
				t.Errorf("%s sent no last info: %v", kind.Name, lines)
			}
			gametest.Play(t, gametest.Standard(t, g).Start(), strings.TrimPrefix(lines[len(lines)-1], "bestmove "))
			go func() { _, _ = io.WriteString(d.in, "go infinite\nquit\n") }()
			for d.out.Scan() { // The end of the output is the test.
			}
		}
	}
}

func TestCommandsThatWaitForASearchDoNotHoldUpStop(t *testing.T) {
	d := talkTo(t, war.Game{}, "engine:hash=8")
	d.want("go depth 59\nsetoption name Hash value 4\nuginewgame\ngo nodes 10 ponder\nisready", "readyok")
	d.want("stop", "bestmove")
	d.want("", "bestmove", `unknown limit "ponder"`)
}

func TestASearchThatIsStoppedAtOnceStillGivesAMove(t *testing.T) {
	d := talkTo(t, quax.Game{}, "random")
	for range 200 {
		if heard := d.ask("go infinite\nstop", "bestmove"); strings.Contains(heard, "bestmove none") {
			t.Fatalf("got:\n%s", heard)
		}
	}
}

// crashingBot panics in every search until it is released.
type crashingBot struct{ released bool }

func (b *crashingBot) Release() { b.released = true }

func (b *crashingBot) Search(
	_ context.Context, s game.State, _ game.Limits, _ func(game.SearchResult),
) (game.SearchResult, error) {
	if !b.released {
		panic("a broken table")
	}
	return game.Choice(s.Moves()[0], 0.5), nil
}

func TestTheEngineOutlivesACrashedSearch(t *testing.T) {
	d := serve(t, quax.Game{}, nil, func(game.Rules, map[string]float64) game.Bot { return new(crashingBot) })
	d.want("go nodes 1", "bestmove", "info string error: the search crashed: a broken table", "bestmove none")
	d.want("go nodes 1", "bestmove", "bestmove a1")
}

// spyBot passes on the limits of each search.
type spyBot struct{ limits chan<- game.Limits }

func (b spyBot) Search(
	_ context.Context, s game.State, limits game.Limits, _ func(game.SearchResult),
) (game.SearchResult, error) {
	b.limits <- limits
	return game.Choice(s.Moves()[0], 0.5), nil
}

func TestTheBotGetsItsOptionsAndItsOwnClock(t *testing.T) {
	limits, levels := make(chan game.Limits, 1), make(chan float64, 1)
	options := []game.Option{{Name: "level", Min: 1, Max: 9, Default: 1, Step: 1}}
	d := serve(t, quax.Game{}, options, func(_ game.Rules, values map[string]float64) game.Bot {
		levels <- values["level"]
		return spyBot{limits}
	})
	d.want("setoption name level value 7\nposition startpos moves f6\ngo p1time 1000 p2time 2000 p1inc 10 p2inc 20",
		"bestmove")
	want := game.Limits{
		Clock:      game.Clock{Left: 2 * time.Second, Increment: 20 * time.Millisecond},
		OtherClock: game.Clock{Left: time.Second, Increment: 10 * time.Millisecond},
		Lines:      1,
	}
	if got := <-limits; got != want {
		t.Errorf("got %+v", got)
	}
	if level := <-levels; level != 7 {
		t.Errorf("got level %g", level)
	}
}

func TestTheEndOfTheInputStopsAnInfiniteSearch(t *testing.T) {
	d := talkTo(t, quax.Game{}, "random")
	d.want("go infinite\nisready", "readyok")
	d.in.Close()
	d.want("", "bestmove")
}

func TestQueriesAreBySeat(t *testing.T) {
	d := talkTo(t, quax.Game{}, "random")
	const small = "position fen 3/3/3 2/2 b open moves b2 "
	d.want(small+"\nquery p1turn", "response", "response false\n")
	d.want(small+"swap\nquery p1turn", "response", "response true\n")
	d.want("query result", "response", "response none\n")
	d.want(small+"swap a1 b1 a2 b3\nquery result", "response", "response p2win\n")
	d.want("query gameover", "response", "response true\n")
	d.want("query moves", "response", "response\n")
	d.want("go nodes 1", "bestmove", "info string error: the game is over", "bestmove none\n")
	d.want("position fen 3/wb1/wb1 2/2 b - moves a3\nquery fen", "response", "response b2/wb1/wb1 2/2 w -\n")
	d.want("query moves", "response", "response c1 c2 b3 c3 ")
}

func TestBadInputGetsAnInfoStringAndChangesNothing(t *testing.T) {
	d := talkTo(t, war.Game{}, "classic")
	d.want("position startpos moves e1e5\nisready", "readyok")
	for command, reason := range map[string]string{
		"og": "unknown command",
		"position startpos moves e1e5 g11g7 f3f4": "too steep",
		"position fen 11":                         "bad position",
		"position":                                "startpos",
		"go depth":                                "needs a number",
		"go nodes many":                           "whole number",
		"setoption name depth value 99":           "from 1 to 8",
		"setoption name Rules value nowhere":      "unknown War rule set",
		"setoption depth":                         "write setoption",
		"query":                                   "unknown query",
		strings.Repeat("x", 1<<20):                "limit",
	} {
		d.want(command, "info string", reason)
		d.want("query p1turn", "response", "false")
	}
}

func TestACarriageReturnEndsALine(t *testing.T) {
	talk := talkTo(t, quax.Game{}, "random")
	// No line feed ever comes, and the input stays open.
	go func() { _, _ = io.WriteString(talk.in, "position startpos moves f6\rquery p1turn\r") }()
	if !talk.out.Scan() || talk.out.Text() != "response false" {
		t.Errorf("got %q", talk.out.Text())
	}
}
