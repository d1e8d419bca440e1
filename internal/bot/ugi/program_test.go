package ugi_test

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"quarrel/internal/bot/ugi"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
)

// TestMain lets the test binary stand in for a program.
func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == "mock" {
		runMock(os.Args[2], os.Args[3])
		return
	}
	m.Run()
}

// runMock offers an option, and copies its input to a file. Its lines end in a carriage return alone.
func runMock(option, path string) {
	heard, _ := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		fmt.Fprintln(heard, in.Text())
		switch in.Text() {
		case "ugi":
			fmt.Printf("option name %s type string default none\rugiok\r", option)
		case "isready":
			fmt.Print("readyok\r")
		case "go nodes 7", "stop":
			fmt.Print("bestmove f6\r")
		case "go nodes 8":
			fmt.Print("bestmove f6\r")
			return
		case "go nodes 9":
			return
		}
	}
}

// mock returns a program, and a function that ends it and returns what it was sent.
func mock(t *testing.T, option string, rules game.Rules) (*ugi.Program, func() string) {
	path := filepath.Join(t.TempDir(), "heard")
	p := &ugi.Program{Command: []string{os.Args[0], "mock", option, path}, Rules: rules}
	t.Cleanup(p.Release)
	return p, func() string {
		p.Release()
		heard, _ := os.ReadFile(path)
		return strings.ReplaceAll(strings.TrimSuffix(string(heard), "quit\n"), "\n", ";")
	}
}

func TestTheConversationFollowsTheSpecification(t *testing.T) {
	rules := gametest.Standard(t, quax.Game{})
	const turn = "position startpos;isready;go nodes 7;"
	for option, want := range map[string]string{
		"rules":      "ugi;setoption name Rules value standard;isready;uginewgame;isready;" + turn + turn,
		"Rules Book": "ugi;isready;uginewgame;isready;" + turn + turn,
	} {
		p, heard := mock(t, option, rules)
		for range 2 {
			found, err := p.Search(t.Context(), rules.Start(), game.Limits{Nodes: 7, Depth: 3}, game.NoProgress)
			if err != nil || found.Move() != "f6" {
				t.Fatalf("got %+v, %v", found, err)
			}
		}
		if got := heard(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestAnotherOptionDoesNotPassForRules(t *testing.T) {
	p, _ := mock(t, "Rules Book", gametest.Rules(t, quax.Game{}, "game = 'quax'\nsize = 5"))
	gametest.WantError(t, p.Start(t.Context()), "no Rules option")
}

func TestASearchThatIsStoppedBeforeItBeginsStillGetsAMove(t *testing.T) {
	rules := gametest.Standard(t, quax.Game{})
	p, heard := mock(t, "Rules", rules)
	if err := p.Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	_, err := p.Search(stopped, rules.Start(), game.Limits{MoveTime: time.Hour}, game.NoProgress)
	if got := heard(); err != nil || !strings.HasSuffix(got, "isready;go movetime 3600000;stop;") {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestAnEmptyBoardOfAnotherSizeIsNotTheStart(t *testing.T) {
	rules := gametest.Standard(t, quax.Game{})
	small, err := rules.SetUp("3/3/3 2/2 b open")
	if err != nil {
		t.Fatal(err)
	}
	p, heard := mock(t, "Rules", rules)
	_, err = p.Search(t.Context(), small, game.Limits{Nodes: 7}, game.NoProgress)
	if got := heard(); err != nil || !strings.Contains(got, "position fen 3/3/3 2/2 b open;") {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestAKeptProgramIsStartedAgainOnlyAfterACrash(t *testing.T) {
	rules := gametest.Standard(t, quax.Game{})
	const lives, diesAfterItsMove, diesInsteadOfAMove = 7, 8, 9
	for nodes, wantStarts := range map[int64]int{lives: 1, diesAfterItsMove: 2, diesInsteadOfAMove: 2} {
		first, heard := mock(t, "Rules", rules)
		first.Keeper = new(ugi.Keeper)
		_, err := first.Search(t.Context(), rules.Start(), game.Limits{Nodes: nodes}, game.NoProgress)
		if failed := err != nil; failed != (nodes == diesInsteadOfAMove) {
			t.Errorf("%d: %v", nodes, err)
		}
		first.Release()

		second := &ugi.Program{Command: first.Command, Rules: rules, Settings: first.Settings}
		found, err := second.Search(t.Context(), rules.Start(), game.Limits{Nodes: lives}, game.NoProgress)
		if err != nil || found.Move() != "f6" {
			t.Fatalf("%d: got %+v, %v", nodes, found, err)
		}
		second.Release()
		if got := heard(); strings.Contains(got, "quit") || !strings.HasSuffix(got, "go nodes 7;") {
			t.Errorf("%d: got %s", nodes, got)
		}
		first.Keeper.Close()
		if got := heard(); strings.Count(got, "ugi;") != wantStarts || strings.Count(got, "uginewgame;isready;") != 2 {
			t.Errorf("%d: got %s", nodes, got)
		}
	}
}
