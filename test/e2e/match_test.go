//go:build unix

package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"quarrel/internal/game/gametest"
	"quarrel/internal/lab/match"
)

func runMatch(t *testing.T, args ...string) (report match.Report, stderr string) {
	t.Helper()
	var messages strings.Builder
	cmd := quarrel(append([]string{"match", "--json"}, args...)...)
	cmd.Stderr = &messages
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", args, err, &messages)
	}
	must(t, json.Unmarshal(out, &report))
	return report, messages.String()
}

// wantAllEnded checks the processes that mock bots have noted in a folder.
func wantAllEnded(t *testing.T, folder string) {
	t.Helper()
	entries, _ := os.ReadDir(folder)
	if len(entries) == 0 {
		t.Fatal("no bot was started")
	}
	for _, entry := range entries {
		pid, _ := strconv.Atoi(entry.Name())
		eventually(t, "process "+entry.Name()+" has ended", func() bool {
			// An orphan stays a zombie where nothing reaps it, as in some containers.
			status, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
			return syscall.Kill(pid, 0) != nil || strings.Contains(string(status), ") Z ")
		})
	}
}

func TestAMisbehavingBotForfeitsUnderEveryLimit(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	const noAnswer = "did not answer in time"
	for fault, reason := range map[string]string{
		"dies":         `with status 3, saying "about to misbehave"`,
		"illegal":      `illegal move "z9"`,
		"floods":       "flooded",
		"endless-line": "flooded",
		"silent":       noAnswer,
		"parent":       noAnswer,
	} {
		for _, limit := range []string{"--movetime=10ms", "--tc=1+0", "--nodes=10", "--depth=1"} {
			if fault == "parent" && limit != "--tc=1+0" {
				continue
			}
			want := reason
			if limit == "--tc=1+0" && reason == noAnswer {
				want = "ran out of time"
			}
			folder := t.TempDir()
			report, stderr := runMatch(t, "quax", "random", mockBot(fault, folder),
				"--games=2", "--jobs=2", "--timeout=1500ms", limit)
			if report.Bots[1].Forfeits != 2 || report.Bots[0].Wins != 2 || !strings.Contains(stderr, want) {
				t.Errorf("%s with %s: %+v\n%s", fault, limit, report.Bots[1], stderr)
			}
			wantAllEnded(t, folder)
		}
	}
}

func TestABotThatCannotStartIsAnError(t *testing.T) {
	t.Parallel()
	for reason, args := range map[string][]string{
		"no such file":    {"exec:./absent"},
		`before "ugiok"`:  {mockBot("exits", t.TempDir())},
		"flush each line": {mockBot("sleeper", t.TempDir()), "--timeout=200ms"},
		"no Rules option": {mockBot("dies", t.TempDir()), "--rules=taylor"},
	} {
		cmd := quarrel(append([]string{"match", "quax", "random"}, args...)...)
		out, _ := cmd.CombinedOutput()
		status := cmd.ProcessState.ExitCode()
		if status != 1 || !strings.Contains(string(out), reason) || strings.Contains(string(out), "Elo") {
			t.Errorf("%v: status %d\n%s", args, status, out)
		}
	}
}

func TestTheLogHasTrafficAndErrors(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "log")
	runMatch(t, "war", "random", mockBot("dies", t.TempDir()), "--games=1", "--nodes=7", "--log", path)
	log, _ := os.ReadFile(path)
	for _, line := range []string{"< go nodes 7", "> ugiok", "! about to misbehave"} {
		if !strings.Contains(string(log), line) {
			t.Errorf("no %q in\n%s", line, log)
		}
	}
}

func TestAKilledMatchResumesToTheSameGames(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	folder := t.TempDir()
	args := func(name string) []string {
		return []string{"quax", "engine", "classic", "--nodes=100", "--games=40", "--seed=5",
			"--checkpoint", filepath.Join(folder, name), "--pgnout", filepath.Join(folder, name+".pgn")}
	}
	unbroken, _ := runMatch(t, args("unbroken")...)
	lines := countLines(filepath.Join(folder, "unbroken"))
	killed := quarrel(append([]string{"match", "--jobs=1"}, args("killed")...)...)
	killPartWay(t, killed, filepath.Join(folder, "killed"), 4, lines)
	resumed, _ := runMatch(t, args("killed")...)
	want := readFile(t, folder, "unbroken.pgn")
	got := readFile(t, folder, "killed.pgn")
	if string(got) != string(want) || resumed.Sides != unbroken.Sides || resumed.Games != 40 {
		t.Errorf("got %+v, want %+v", resumed, unbroken)
	}
	// The saved games must tell the same story, by color and by name.
	engineAsBlackWon := strings.Count(string(got), "[Black \"engine\"]\n[Result \"0-1\"]")
	blackWon := strings.Count(string(got), `[Result "0-1"]`)
	if blackWon != resumed.Black.Wins || engineAsBlackWon != resumed.Bots[0].Black.Wins {
		t.Errorf("the PGN disagrees with %+v", resumed)
	}
}

func TestAKilledMatchLeavesNoProgramBehind(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux can tie a program's life to its parent's")
	}
	t.Parallel()
	folder := t.TempDir()
	cmd := quarrel("match", "war", mockBot("sleeper", folder), "random")
	must(t, cmd.Start())
	eventually(t, "a bot runs", func() bool {
		entries, _ := os.ReadDir(folder)
		return len(entries) > 0
	})
	kill(cmd)
	wantAllEnded(t, folder)
}

func TestAnEngineStaysWithinItsMemoryFromGameToGame(t *testing.T) {
	gametest.Slow(t)
	if runtime.GOOS != "linux" {
		t.Skip("the peak of memory is read as Linux gives it")
	}
	t.Parallel()
	for _, id := range []string{"war", "quax"} {
		cmd := quarrel("engine", id, "--bot", "engine:hash=128")
		in, _ := cmd.StdinPipe()
		out, _ := cmd.StdoutPipe()
		must(t, cmd.Start())
		p := &program{t: t, cmd: cmd}
		t.Cleanup(p.kill)
		fmt.Fprint(in, strings.Repeat("uginewgame\ngo nodes 1000000000 movetime 100000000\nstop\n", 12))
		answers := 0
		lines := bufio.NewScanner(out)
		for answers < 12 && lines.Scan() {
			answers += strings.Count(lines.Text(), "bestmove")
		}
		if peak := p.megabytes("VmHWM"); peak == 0 || peak > 128 || answers != 12 {
			t.Errorf("%s reached %g MB, with %d answers", id, peak, answers)
		}
	}
}

func TestAResumedMatchSaysThatAProgramHasChanged(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	script := filepath.Join(folder, "bot.sh")
	play := func(name, games string) match.Report {
		const text = `while read -r command rest; do case $command in
			ugi) echo "id name %s"; echo ugiok;; isready) echo readyok;; go) echo bestmove z9;; quit) exit;;
		esac; done`
		must(t, os.WriteFile(script, fmt.Appendf(nil, text, name), 0o600))
		report, _ := runMatch(t, "quax", "exec:sh "+script, "random", "--games", games,
			"--checkpoint", filepath.Join(folder, "checkpoint"))
		return report
	}
	play("Mine 1.0", "2")
	if same := play("Mine 1.0", "3"); same.Warnings != nil || same.Engines[0].Name != "Mine 1.0" {
		t.Errorf("got %+v, %q", same.Engines, same.Warnings)
	}
	// UGI ignores the space, so only the checksum tells this build from the first.
	rebuilt := play("Mine  1.0", "3")
	if len(rebuilt.Warnings) != 1 || !strings.Contains(rebuilt.Warnings[0], `were played by "Mine 1.0" (checksum`) {
		t.Errorf("got %q", rebuilt.Warnings)
	}
	renamed := play("Mine 2.0", "5")
	if len(renamed.Warnings) != 1 || !strings.Contains(renamed.Warnings[0], `and 2 games by "Mine 2.0" (checksum`) {
		t.Errorf("got %q", renamed.Warnings)
	}
}
