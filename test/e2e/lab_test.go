package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

func (p *page) paint(brush, at string) {
	p.t.Helper()
	p.press(brush)
	p.click(".stage [data-tile=" + at + "] .top")
}

func TestRulesAreEditedSavedAndPlayed(t *testing.T) {
	t.Parallel()
	findChromium(t)
	data := t.TempDir()
	p := start(t, quarrel(serveArgs(data)...)).browse()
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
	p.waitUntil("!" + element(".alarm"))
	p.press("Save")
	p.waitForText(".toast", "Saved as")
	exported := p.download("Export", "-img-class-injected-src-x-.toml")
	shown, err := quarrel("rules", "show", "war", strings.ToUpper(markup), "--data", data).Output()
	listed, _ := quarrel("rules", "--data", data).Output()
	if must(t, err); !bytes.Equal(shown, exported) || !bytes.Contains(exported, []byte("[pieces.long_tom]")) || !bytes.Contains(listed, []byte(markup)) {
		t.Errorf("exported:\n%s\nshown:\n%s\nlisted:\n%s", exported, shown, listed)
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
	p.press("Delete " + markup + " 2")
	p.waitForCount(".rule-sets li", 9)
	p.wantNoMarkup()
	path := filepath.Join(t.TempDir(), "tiny.toml")
	for _, size := range []string{"sise", "size"} {
		must(t, os.WriteFile(path, []byte("\ufeffgame = 'quax'\r\n"+size+" = 4"), 0o600))
		p.do(chromedp.SetUploadFiles("input[type=file]", []string{path}))
		p.waitUntil("document.body.innerText.includes('line 2: unknown key') || " + element(".workshop"))
	}
	p.waitForCount(".workshop .octagon", 16)
}

func TestAStudyOnThePageIsPausedAndResumed(t *testing.T) {
	p := newPage(t)
	p.visit("lab/quax")
	p.slide("size", -6)
	p.fill("Name", markup)
	p.press("Study options")
	p.fill("Games", "150")
	p.fill("Positions that the bot looks at for each move (0 for the usual)", "30")
	p.press("Start")
	p.press("Pause")
	p.waitForText(".run", "Paused, at")
	p.press("Resume")
	p.waitForText(".run", "Finished")
	p.waitForText(".findings", "clearly differ")
	p.waitForText(".changes", "size is 5 in place of 11")
	p.waitFor(".map .score")
	p.wantNoMarkup()

	// The report needs nothing but itself.
	path := filepath.Join(t.TempDir(), "report.html")
	must(t, os.WriteFile(path, p.download("report.html", "report.html"), 0o600))
	p.kill()
	p.do(chromedp.Navigate("file://" + filepath.ToSlash(path)))
	p.waitFor(".replay .chain")
	p.press("Replay")
	p.waitFor(".replay[data-ply='1'] [data-stone]")
	p.wantNoMarkup()
}

func TestAKilledStudyResumesWithTheSameGames(t *testing.T) {
	t.Parallel()
	args := func(folder string) []string {
		return []string{"balance", "quax", "--bot", "engine:nodes=20", "--games", "40", "--seed", "1", "--out", folder}
	}
	whole, broken := t.TempDir(), t.TempDir()
	must(t, quarrel(args(whole)...).Run())
	for _, size := range []int64{2000, 12_000} {
		killed := quarrel(args(broken)...)
		must(t, killed.Start())
		for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
			if info, err := os.Stat(filepath.Join(broken, "checkpoint.jsonl")); err == nil && info.Size() > size {
				break
			}
		}
		(&program{cmd: killed}).kill()
	}
	must(t, quarrel(append(args(broken), "--jobs", "3")...).Run())
	for _, name := range []string{"summary.json", "games.pgn", "extra-games.csv"} {
		want, _ := os.ReadFile(filepath.Join(whole, name))
		if got, err := os.ReadFile(filepath.Join(broken, name)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s differs: %v", name, err)
		}
	}
}
