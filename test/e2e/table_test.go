package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/kballard/go-shellquote"

	"quarrel/internal/play/live/gameplay"
)

func TestWatchingTwoBots(t *testing.T) {
	p := newPage(t)
	p.options("war")
	p.press("Watch bots")
	p.press("Start")
	p.press("Fast")
	p.waitUntil("document.querySelectorAll('.moves li button').length >= 4")
	p.press("Pause")
	p.waitForText(".tools", "Resume")
	paused := p.snapshot()
	p.press("Step")
	p.waitForPly(len(paused.Steps) + 1)
	if stepped := p.snapshot(); stepped.Thinking || !stepped.Paused || stepped.PaceMS != 120 {
		t.Errorf("after a step: thinking %t, paused %t, pace %d", stepped.Thinking, stepped.Paused, stepped.PaceMS)
	}

	p.click(".moves li:first-child button")
	p.waitForPly(1)
	p.do(chromedp.KeyEvent(kb.ArrowRight))
	p.waitForPly(2)
	p.press("Last move")
	p.waitForPly(len(paused.Steps) + 1)

	_, before := p.center(element(tile("a1")))
	p.press("Flip")
	if _, after := p.center(element(tile("a1"))); after >= before {
		t.Errorf("a1 went from y=%g to y=%g", before, after)
	}
}

func TestRulesResumingAndDeleting(t *testing.T) {
	p := newPage(t)
	p.open(gameplay.Setup{Game: "quax"})
	p.clickQuaxMove("f6")
	p.press("Rules")
	p.waitForCount("dialog .lesson svg", 4)
	p.press("Close")

	p.press("Quarrel")
	p.click(".resume a")
	p.waitFor(".board [data-stone=f6]")
	p.press("Quarrel")
	p.press("Delete this game")
	p.waitForNo(".resume")
	p.run("history.back()")
	p.waitForText(".dead-end", "This game is not here")
}

func TestAMoveShowsAtOnceAndIsTakenBackIfItIsLost(t *testing.T) {
	p := newPage(t)
	p.open(gameplay.Setup{Game: "quax"})
	p.run(`const realFetch = window.fetch;
		window.fetch = () => new Promise((_, reject) => {
			window.drop = () => {
				window.fetch = realFetch;
				reject(new Error());
			};
		})`)
	p.clickQuaxMove("f6")
	p.waitFor(".board [data-stone=f6]")
	p.run("drop()")
	p.waitForNo(".board [data-stone=f6]")
	p.waitForText(".toast", "cannot be reached")
}

func TestALevelShowsWhatItConsidersAndRatesWarMoves(t *testing.T) {
	p := newPage(t)
	p.options("war")
	p.slide("level", 3)
	p.press("White")
	p.press("Start")
	p.waitForText(".search-info", "What Level 5 expected")
	p.waitForTurn()
	p.press("Show Strategy")
	p.waitForText(".rating-legend", "How Level 5 rates White's moves")
	p.waitForText("[data-rated]", "90%")
}

func TestAProgramNamedAtStartUpCanBePlayed(t *testing.T) {
	engine := shellquote.Join(os.Args[0], "engine", "quax", "--bot", "engine:nodes=100")
	p := newPage(t, "--opponent", "quax=exec:"+engine)
	p.options("quax")
	p.press(filepath.Base(os.Args[0]))
	p.press("White")
	p.slide("size", -6)
	p.press("Start")
	p.waitFor(".board [data-stone]")
	p.waitFor(".search-info")
}
