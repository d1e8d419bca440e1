package cli

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"quarrel/internal/game/gametest"
	"quarrel/internal/lab/match"
)

const pythonExamples = repository + "/docs/examples/python"

func needPython(t *testing.T) {
	t.Helper()
	const script = `python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))'`
	const missing = "this test needs a shell, and python3 of version 3.10 or later"
	switch {
	case exec.CommandContext(t.Context(), "sh", "-c", script).Run() == nil:
		t.Parallel()
	case os.Getenv("CI") == "true":
		t.Fatal(missing)
	default:
		t.Skip(missing)
	}
}

// runShell returns what a command line prints.
func runShell(t *testing.T, folder, line string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", line)
	cmd.Dir, cmd.Stderr = folder, &stderr
	cmd.Env = append(os.Environ(), "XDG_DATA_HOME="+t.TempDir(), "PYTHONDONTWRITEBYTECODE=1")
	out, err := cmd.Output()
	if err != nil || strings.Contains(stderr.String(), "forfeited") {
		t.Fatalf("%s: %v\n%s%s", line, err, out, &stderr)
	}
	return string(out)
}

// followPage copies a page's Python into a file, and runs its commands. It returns their output.
func followPage(t *testing.T, name, script string) (printed string) {
	t.Helper()
	page := read(t, filepath.Join(repository, "docs", name))
	var blocks []string
	for _, block := range regexp.MustCompile("(?s)```python\n(.*?)```").FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, block[1])
	}
	code := strings.Join(blocks, "\n\n")
	if code != read(t, filepath.Join(pythonExamples, script)) {
		t.Errorf("the Python of %s differs from %s", name, script)
	}
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, script), []byte(code), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, line := range shellLines(page) {
		printed += runShell(t, folder, line)
	}
	return printed
}

func wantPrinted(t *testing.T, printed string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(printed) {
			t.Errorf("nothing matches %s in:\n%s", pattern, printed)
		}
	}
}

func TestThePageOfTheFirstBotLeadsToARating(t *testing.T) {
	gametest.Slow(t)
	needPython(t)
	wantPrinted(t, followPage(t, "first-bot.md", "mybot.py"),
		`^response 11/11/11/11/11/5b5/4w6/`, `^bestmove \w+$`, `^10 games of quax`,
		`^Rating: \d+ ± \d+ .* level \d `)
}

func TestThePageOfTrainingDataLoadsIt(t *testing.T) {
	gametest.Slow(t)
	needPython(t)
	printed := followPage(t, "training-data.md", "load_data.py")
	wantPrinted(t, printed, `^\d{2,} positions, with a mean result of 0\.[45]`)
}

func TestTheExampleBotsThatLookAheadBeatRandomMoves(t *testing.T) {
	needPython(t)
	for name, c := range map[string]struct{ script, rules string }{
		"quax": {"quax_bot.py", "game = 'quax'\nsize = 5"},
		"war":  {"war_bot.py", read(t, repository+"/internal/games/war/testdata/small.toml")},
	} {
		rules := filepath.Join(t.TempDir(), "rules.toml")
		if err := os.WriteFile(rules, []byte(c.rules), 0o600); err != nil {
			t.Fatal(err)
		}
		line := "quarrel match " + name + " 'exec:python3 " + c.script + "' random --games 2 --seed 1 --depth 2 " +
			"--keep-programs --json --rules '" + rules + "'"
		var report match.Report
		err := json.Unmarshal([]byte(runShell(t, pythonExamples, line)), &report)
		if err != nil || report.Bots[0].Wins != 2 {
			t.Errorf("%s: %+v, %v", c.script, report.Bots, err)
		}
	}
}
