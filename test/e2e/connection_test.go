package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"quarrel/internal/play/live/gameplay"
)

// recordSocket keeps the messages of the sockets that the page opens from now on, in its variable `received`.
const recordSocket = `window.received = [];
	window.WebSocket = class extends WebSocket {
		constructor(url) {
			super(url);
			this.addEventListener("message", ({data}) => received.push(JSON.parse(data)));
		}
	}`

func (p *page) waitForMoves(moves ...string) {
	p.t.Helper()
	p.waitForPly(len(moves))
	p.waitUntil(fmt.Sprintf("%s.map(e => e.textContent).join() === %q",
		elements(".moves li button"), strings.Join(moves, ",")))
}

func TestASecondTabFollowsAGameByItsChanges(t *testing.T) {
	first := newPage(t)
	first.open(gameplay.Setup{Game: "quax"})
	first.typeMove("a1")
	first.typeMove("b2")
	first.waitForMoves("a1", "b2")

	second := first.browse()
	second.run(recordSocket)
	second.click(".resume a")
	second.waitForMoves("a1", "b2")
	first.typeMove("c3")
	second.waitForMoves("a1", "b2", "c3")
	for _, message := range evaluate[[]gameplay.Changes](second, "received.slice(1)") {
		if message.KeptSteps < 2 || message.Set["rules"] != nil {
			t.Errorf("a message repeats what the page has: %+v", message)
		}
	}
	second.waitUntil("received.some(({keptSteps, steps}) => keptSteps === 2 && steps.length === 1)")

	second.press("Undo")
	first.waitForMoves("a1", "b2")
	first.typeMove("d4")
	second.waitForMoves("a1", "b2", "d4")

	// Both tabs get a new socket, which starts from nothing.
	first.kill()
	first.waitForText(".alarm", "connection is lost")
	second.waitForText(".alarm", "connection is lost")
	first.restart()
	second.waitForNo(".alarm")
	second.typeMove("e5")
	first.waitForMoves("a1", "b2", "d4", "e5")
	second.waitForMoves("a1", "b2", "d4", "e5")
}

func TestAGameIsPlayedByItsAnswersWhileTheSocketIsSilent(t *testing.T) {
	p := newPage(t)
	p.open(gameplay.Setup{Game: "war"})
	p.typeMove("e3e4")
	p.waitForMoves("e3e4")
	p.press("Quarrel")
	// The page hears only the first message of its next socket.
	p.run(`window.WebSocket = class extends WebSocket {
		addEventListener(kind, listener) {
			super.addEventListener(kind, listener, {once: kind === "message"});
		}
	}`)
	p.click(".resume a")
	p.typeMove("g9g8")
	p.waitForText(".moves", "g9g8")
	p.press("Offer draw")
	p.press("Decline")
	p.waitUntil("!" + control("Decline"))
	p.press("Undo")
	p.waitForMoves("e3e4")
}

func TestBackAndForwardReturnToTheSameScreens(t *testing.T) {
	p := newPage(t)
	p.press("Library")
	p.waitFor(".library")
	p.press("Quarrel")
	p.press("Play Quax")
	p.waitFor(".play")
	p.run("history.back()")
	p.waitFor(".resume")
	p.run("history.back()")
	p.waitFor(".library")
	p.do(chromedp.Reload())
	p.waitFor(".library")
	p.run("history.go(2)")
	p.waitFor(".play")
}

func TestARefusalShowsItsCauseWithoutItsPlace(t *testing.T) {
	p := newPage(t)
	wantText := func(selector, text string) {
		t.Helper()
		p.waitUntil(element(selector) + "?.textContent.startsWith(`" + text + "`)")
	}
	p.visit("analysis/war")
	p.typeMove("e1e9")
	wantText(".toast", "Bomber moves")
	p.press("Set up")
	p.press("Clear")
	wantText(".sheet .prompt", "Neither side has a royal piece")
}
