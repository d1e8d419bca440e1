package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"

	"quarrel/internal/games/quax"
	"quarrel/internal/games/quax/quaxtest"
	"quarrel/internal/games/quax/rules"
	"quarrel/internal/play/live/gameplay"
)

func cell(name string) string { return ".board > svg [data-cell=" + name + "]" }

func (p *page) clickQuaxMove(move string) {
	p.t.Helper()
	empty := quaxtest.Rules(p.t, "size = 15").Set.Start()
	m, err := empty.ParseMove(move)
	must(p.t, err)
	p.click(cell(rules.CellName(m)))
}

func (p *page) startSmallQuax(color string, swapSteps int) {
	p.t.Helper()
	p.options("quax")
	p.press("Classic")
	p.press(color)
	p.slide("size", -6)
	p.press("Tune this bot")
	p.slide("swap", swapSteps)
	p.press("Start")
}

func TestQuaxAsBlackWithTheOverlayAndAnUndo(t *testing.T) {
	p := newPage(t)
	p.startSmallQuax("Black", -10)
	p.waitForTurn()
	p.hover(cell("b2c3"))
	p.waitFor(".board .ghost")

	p.press("Show Strategy")
	p.waitForText("[data-rated=c3]", "90%")
	if rated := p.count("[data-rated]"); rated != 25+16 {
		t.Errorf("%d cells are rated", rated)
	}
	p.clickQuaxMove("c3")
	p.waitForPly(2)
	p.waitForCount("[data-rated]", 39)
	p.press("Show Strategy")
	p.waitForNo("[data-rated]")

	p.clickQuaxMove("c3")
	p.waitForText(".toast", "already holds Black's stone")
	p.press("Undo")
	p.waitForPly(0)
	p.playOut(quax.Game{}, "classic:swap=0", p.clickQuaxMove)
	p.waitFor(".board .chain")
}

func TestQuaxAsWhiteWithASwap(t *testing.T) {
	p := newPage(t)
	p.startSmallQuax("White", 0)
	p.press("Activate Pie Rule")
	p.waitForText(".swapped", "colors are swapped")
	p.waitForPly(3)
	p.do(chromedp.Reload())
	p.waitForText(".player.near[data-color=black]", "You")
	if p.count(".message button") != 0 {
		t.Error("the swap is offered twice")
	}

	p.press("Undo")
	p.waitForText(".player.near[data-color=white]", "You")
	p.press("Activate Pie Rule")
	p.waitForPly(3)
	p.playOut(quax.Game{}, "classic", p.clickQuaxMove)
	won := p.snapshot().Outcome.Result == "black"
	if won != evaluate[bool](p, element("dialog")+".textContent.includes('You win')") {
		t.Error("the swap flipped the result")
	}
}

func TestTheBotsSwapIsAnnounced(t *testing.T) {
	p := newPage(t)
	p.open(gameplay.Setup{Game: "quax", Bots: [2]string{"", "classic:swap=1"}})
	p.clickQuaxMove("k11")
	p.waitForText(".swapped", "colors are swapped")
	p.waitFor(".player.near[data-color=white][data-to-move=true]")
}

func TestAFingerMagnifiesAndConfirms(t *testing.T) {
	p := newPage(t)
	p.asPhone()
	p.open(gameplay.Setup{Game: "quax"})
	p.click(cell("c3"))
	p.click(".loupe [data-cell=c3d4]")
	if steps := p.snapshot().Steps; len(steps) != 0 {
		t.Fatalf("played %v before the confirmation", steps)
	}
	p.press("Tile on c3d4")
	p.waitFor("[data-stone=c3d4][data-color=black]")
}
