package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"quarrel/internal/play/live/gameplay"
)

// guarded has a Bomber on c3, whose flight to c5 the Air Defense would stop.
const guarded = "C2D1/5/2b2/5/c3I 00000/00000/00000/00000/00000 b - 0"

func TestTheKeyboardGetsTheWarningAndThePieceCard(t *testing.T) {
	p := newPage(t)
	p.open(gameplay.Setup{Game: "war", Position: guarded})
	p.tabTo("The board")
	p.waitForText(".piece-card", "Bomber")
	for _, step := range [][2]string{{kb.Enter, "Picked"}, {kb.ArrowUp, "c4:"}, {kb.ArrowUp, "Intercepted by"}} {
		p.keys(step[0])
		p.waitForText(".board-area [aria-live]", step[1])
	}
	p.waitForText(".callout.warning", "Intercepted by the Air Defense on d5")

	p.keys("/c3-c5" + kb.Enter)
	p.waitForText(".toast", "Intercepted by the Air Defense on d5")
	if len(p.snapshot().Steps) > 0 {
		t.Error("the move was played without a second Enter")
	}
	p.keys(kb.Enter)
	p.waitForMoves("c3c5")
}

func TestTheFocusGoesToTheBoardWhenItsControlIsGone(t *testing.T) {
	p := newPage(t)
	const onBoard = "document.activeElement.matches('.stage')"
	p.options("quax")
	p.press("Two players")
	p.tabTo("Start")
	p.keys(kb.Enter)
	p.waitUntil(onBoard)
	p.keys(kb.Enter)
	p.waitForMoves("c3")
	p.tabTo("Activate Pie Rule")
	p.keys(kb.Enter)
	p.waitForMoves("c3", "swap")
	p.waitUntil(onBoard)
	p.tabTo("Undo")
	p.keys(kb.Enter)
	p.waitForMoves("c3")
	p.waitForNo("[aria-busy]")
	p.keys(kb.Enter)
	p.waitForPly(0)
	p.waitUntil(onBoard)
}
