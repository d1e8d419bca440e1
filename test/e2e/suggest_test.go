package e2e

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"quarrel/internal/lab/study"
	"quarrel/internal/server"
)

// shortQuietLimit is a small War that is nearly always drawn.
const shortQuietLimit = `game = "war"
name = "<b>Stalled"
base = "standard"
setup = "...SBC\n....TI\n......\n......\nit....\ncbs..."
terrain.heights = "000000\n000000\n000000\n000000\n000000\n000000"
end = { bare_commander_loses = true, quiet_plies = 8 }`

func searchOfShortLimit(wishes study.Wishes) server.SearchCommand {
	return server.SearchCommand{Game: "war", Rules: shortQuietLimit, Seed: new(uint64(1)), Wishes: wishes}
}

func TestSuggestIsStartedPausedAndResumedOnThePage(t *testing.T) {
	p := newPage(t)
	p.visit("lab")
	p.press("Suggest changes to Skirmish")
	p.waitForText("dialog", "What may change")
	p.click("summary")
	p.fill("More goals, such as plies<200, draw_rate<0.1", "plys<100")
	p.press("Start")
	p.waitForText("dialog .alarm", `did you mean "plies"`)
	p.fill("More goals, such as plies<200, draw_rate<0.1", "plies<100")
	p.doubleClick(element("dialog .primary"), "true")
	p.waitForText(".run", "Running, at")
	p.press("Pause")
	p.waitForText(".run", "Paused, at")
	p.kill()
	p.restart()
	p.visit("lab")
	p.waitForCount(".entries li", 1)
	p.click(".entries a")
	p.press("Resume")
	p.waitForText(".run", "Running, at")
	p.visit("lab")
	p.press("Delete these suggestions")
	p.waitForNo(".entries")
}

func TestAnAnswerIsEditedPlayedAndStudied(t *testing.T) {
	p := newPage(t)
	var started study.Entry
	wishes := study.Wishes{Goals: "draw_rate<0.5", Change: "end.quiet_plies", Games: 400}
	p.call("POST", "searches", searchOfShortLimit(wishes), &started)
	open := func() {
		p.visit("studies/" + started.ID)
		p.waitForStudy()
		p.waitFor(".answer .compared-boards .board-picture")
	}
	open()
	p.waitForText(".answer", "quiet plies in place of 8")
	p.waitForText(".answer h2", "<b>Stalled, answer 1")
	for range 2 {
		p.press("Edit")
		p.waitForText(".rules-standing", "Saved")
		open()
	}
	var listed server.RuleSetList
	p.call("GET", "rules", nil, &listed)
	if len(listed.Saved) != 1 {
		t.Errorf("two edits saved %d rule sets", len(listed.Saved))
	}
	p.press("Play")
	p.waitForCount(".board [data-tile]", 36)
	open()
	p.press("Study")
	p.waitForText("h1", "answer 1 against <b>Stalled")
}

func TestARuleSheetPrintsItsBoardAndCountersWhole(t *testing.T) {
	p := newPage(t)
	needProgram(t, "pdftotext")
	p.visit("lab")
	p.press("Print Marsh")
	p.waitFor(".rule-sheet .printed-board")
	p.do(chromedp.Reload())
	p.waitForText(".rule-sheet", "Kenny Cason")
	if file := p.download("Save as a file", "marsh.html"); !strings.Contains(string(file), `id="sheet"`) {
		t.Error("the file is no sheet")
	}

	for _, c := range []struct {
		game, rules, counters string
		count                 int
	}{{"war", "standard", ".figure", 38}, {"quax", "standard", ".stone", 2 * (61 + 50)}} {
		file := filepath.Join(t.TempDir(), "sheet.html")
		must(t, quarrel("rules", "print", c.game, c.rules, "--out", file).Run())
		p.do(chromedp.Navigate("file://" + filepath.ToSlash(file)))
		p.waitForCount(".cut-outs "+c.counters, c.count)
		p.waitForFont()
		// The board's page has its heading, and the names of all files and ranks.
		board := regexp.MustCompile(`(^|\f)Theboard[^\f]*k[^\f]*11[^\f]*\fCounterstocutout`)
		for _, size := range [][2]float64{{8.27, 11.69}, {8.5, 11}} {
			if sheets := strings.Join(p.printed(size[0], size[1]), "\f"); !board.MatchString(sheets) {
				t.Errorf("%s on %v: %q", c.game, size, sheets)
			}
		}
	}
}

func TestANewcomerIsOfferedDecisive(t *testing.T) {
	p := newPage(t)
	p.press("Play Decisive")
	p.waitFor(".board [data-piece]")
	if got := p.snapshot().Rules.Name; got != "Decisive" {
		t.Errorf("the game is of %s", got)
	}
	p.visit("")
	// It was a trial, and has not changed what "Play War" starts.
	p.waitForText("[data-game=war] footer", "Standard")
	p.waitFor(".alternative")
}

func TestASearchWhoseAnswerIsLostStartsOnceAndShowsInASecondTab(t *testing.T) {
	p := newPage(t)
	p.visit("lab")
	p.press("Suggest changes to Skirmish")
	p.waitFor(".in-rows")
	p.loseAnswer("searches")
	p.press("Start")
	p.waitForText("dialog", "cannot be reached")
	p.press("Start")
	p.waitForText(".run", "Running, at")

	second := p.browse()
	second.visit("lab")
	second.waitForCount(".entries li", 1)
	second.click(".entries a")
	second.press("Pause")
	p.waitForText(".run", "Paused, at")
}
