package e2e

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"quarrel/internal/game/gametest"
)

func (p *page) paint(brush, at string) {
	p.t.Helper()
	p.press(brush)
	p.click(".stage [data-tile=" + at + "] .top")
}

func TestRulesAreEditedSavedAndPlayed(t *testing.T) {
	p := newPage(t)
	p.press("Lab")
	p.click("[data-rules=Skirmish] a")
	p.paint("Height 4", "a7")
	p.waitFor("[data-tile=g1][data-height='4']")
	p.paint("Remove a piece", "a1")
	p.waitForText(".easel .alarm", "Neither side has a royal piece")
	p.press("Undo")
	p.waitForNo(".alarm")

	p.fill("A new piece's name", "Long Tom")
	p.press("Add a piece")
	p.waitForText(".piece-card", "Long Tom")
	p.fill("Moves from", "3")
	p.waitForText(".piece-form .alarm", "reversed")
	p.fill("Moves up to", "4")
	p.waitForText(".piece-card", "Moves 3 to 4 tiles in any direction")
	p.paint("Black Long Tom", "g1")
	p.waitForText(".easel .prompt", "The Long Tom cannot move from g1 or a7")
	p.paint("Black Long Tom", "e1")
	p.slide("files", 1)
	p.waitFor("[data-tile=h1]")
	p.waitForText(".census", "Move")

	p.fill("Name", markup)
	p.waitForNo(".alarm")
	p.press("Save")
	p.waitForText(".toast", "Saved as")
	exported := p.download("Export", "-img-class-injected-src-x-.toml")
	shown, err := quarrel("rules", "show", "war", strings.ToUpper(markup), "--data", p.data).Output()
	must(t, err)
	if !bytes.Equal(shown, exported) || !bytes.Contains(exported, []byte("[pieces.long_tom]")) {
		t.Errorf("exported:\n%s\nshown:\n%s", exported, shown)
	}
	listed, err := quarrel("rules", "--data", p.data).Output()
	must(t, err)
	if !bytes.Contains(listed, []byte(markup)) {
		t.Errorf("listed:\n%s", listed)
	}
	p.press("Study options")
	p.waitUntil(element("dialog select") + "?.value === 'Skirmish'")
	p.press("Close")
	p.press("Play")
	p.waitFor(".play [data-piece=f1]")
	p.press("New game")
	p.waitForText("dialog option", markup)

	p.visit("lab")
	p.press("Duplicate " + markup)
	p.waitUntil(control("Delete " + markup + " 2"))
	withCopy := p.count(".rule-sets li")
	p.press("Delete " + markup + " 2")
	p.waitForCount(".rule-sets li", withCopy-1)
	p.wantNoMarkup()
	path := filepath.Join(t.TempDir(), "tiny.toml")
	upload := func(text string) {
		must(t, os.WriteFile(path, []byte(text), 0o600))
		p.do(chromedp.SetUploadFiles("input[type=file]", []string{path}))
	}
	upload("\ufeffgame = 'quax'\r\nsise = 4")
	p.waitForText("body", "line 2: unknown key")
	upload("\ufeffgame = 'quax'\r\nsize = 4")
	p.waitForCount(".workshop .octagon", 16)
}

// waitForStudy waits for as long as the study gets on, since its searches give way to all else on a busy machine.
func (p *page) waitForStudy() {
	p.t.Helper()
	progress := element(".run") + "?.textContent"
	for seen := ""; !strings.Contains(seen, "Finished"); seen = evaluate[string](p, progress) {
		p.waitUntil(fmt.Sprintf("(%s ?? '') !== %q", progress, seen))
	}
}

func TestTheEditorNamesAForcedWin(t *testing.T) {
	p := newPage(t)
	p.visit("lab/war?name=Ramparts")
	p.press("Edit the Artillery")
	p.fill("Attacks up to", "7")
	p.waitForText(".forced-win", "e2e9 wins at once")
	p.press("Undo")
	p.waitForNo(".forced-win .prompt")
}

func TestAStudyOnThePageIsPausedAndResumed(t *testing.T) {
	p := newPage(t)
	p.visit("lab/quax")
	p.slide("size", -6)
	p.fill("Name", markup)
	p.press("Study options")
	p.fill("Games", "150")
	p.fill("Positions that the bot looks at for each move (0 for the usual)", "3")
	p.press("Start")
	p.press("Pause")
	p.waitForText(".run", "Paused, at")
	p.press("Resume")
	p.waitForStudy()
	p.waitForText(".findings", "clearly differ")
	p.waitForText(".changes", "the board is 5×5 in place of 11×11")
	p.waitFor(".map .score")
	p.wantNoMarkup()

	// The report needs nothing but itself.
	path := filepath.Join(t.TempDir(), "report.html")
	must(t, os.WriteFile(path, p.download("report.html", "report.html"), 0o600))
	p.kill()
	p.do(chromedp.Navigate("file://" + filepath.ToSlash(path)))
	p.waitFor(".replay .chain")
	p.waitForCount("#boards .octagon", 11*11+5*5)
	p.press("Replay")
	p.waitFor(".replay[data-ply='1'] [data-stone]")
	p.wantNoMarkup()
}

func TestAKilledStudyResumesWithTheSameGames(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	study := func(folder, jobs string) *exec.Cmd {
		return quarrel("balance", "quax", "--bot", "engine:nodes=2", "--games", "100", "--seed", "1",
			"--jobs", jobs, "--out", folder)
	}
	whole, broken := t.TempDir(), t.TempDir()
	must(t, study(whole, "2").Run())
	lines := countLines(filepath.Join(whole, "checkpoint.jsonl"))
	for _, killAt := range []int{lines / 10, lines / 3} {
		killPartWay(t, study(broken, "1"), filepath.Join(broken, "checkpoint.jsonl"), killAt, lines)
	}
	must(t, study(broken, "3").Run())
	for _, name := range []string{"summary.json", "games.pgn", "extra-games.csv"} {
		if !bytes.Equal(readFile(t, broken, name), readFile(t, whole, name)) {
			t.Error(name, "differs")
		}
	}
}
