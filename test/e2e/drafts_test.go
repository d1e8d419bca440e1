package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"quarrel/internal/play/live/gameplay"
)

// newTab opens a second tab of the same browser, which shares its storage.
func (p *page) newTab(address string) *page {
	p.t.Helper()
	ctx, closeTab := chromedp.NewContext(p.ctx)
	p.t.Cleanup(closeTab)
	tab := &page{program: p.program, ctx: ctx}
	tab.do(chromedp.EmulateViewport(1440, 900, lowResolution()), chromedp.Navigate(p.url+address))
	return tab
}

func (p *page) back() {
	p.t.Helper()
	p.run("history.back()")
}

// withoutEngine spares the cores. All tabs share the setting.
func (p *page) withoutEngine() {
	p.t.Helper()
	p.run(`localStorage.setItem("quarrel.1.analysis.engine", "false")`)
}

func TestAReviewIsOfTheMovesPlayedAndNotOfThoseTried(t *testing.T) {
	p := newPage(t)
	p.withoutEngine()
	p.open(gameplay.Setup{Game: "quax", Settings: map[string]float64{"size": 5}})
	p.typeMove("a1")
	p.typeMove("a2")
	p.waitForMoves("a1", "a2")
	p.press("Analyze")
	p.waitFor(".analysis")
	for _, move := range []string{"e1", "e2", "e3", "e4"} {
		p.typeMove(move)
		p.waitForText(".tree", move)
	}
	p.back()
	p.press("Resign")
	p.waitFor("dialog.question")
	p.press("Resign")
	p.waitFor("dialog.result")
	p.press("Review")
	p.waitFor(".graph")
	p.waitFor(".unsaved")
	p.waitForText(".variation", "e4")
	// The graph's outline has a corner at the bottom, and a point for the start and for each ply.
	p.waitUntil(element(".graph path") + `.getAttribute("d").split("L").length === 4`)
	p.press("Share")
	if got := p.valueOf("PGN"); strings.Contains(got, "e4") || !strings.Contains(got, "a2") {
		t.Errorf("got %s", got)
	}
	p.press("Include my unsaved changes")
	// The review may have put its verdict after the move that was played.
	p.waitUntil(field("PGN") + `.value.replaceAll("\n", " ").match(/\(1\.\.\. a2\b.* 2\. e1 e2 3\. e3 e4\)/) !== null`)
	p.press("Close")

	p.press("Next move")
	p.press("Delete from here")
	p.waitForText(".toast", "stays in its game")
	p.press("Discard")
	p.waitFor("dialog.question")
	p.press("Discard")
	p.waitForNo(".unsaved, .variation")
	p.do(chromedp.Reload())
	p.waitFor(".graph")
	if p.count(".unsaved, .variation") > 0 {
		t.Error("the discarded moves are back")
	}
}

func TestUnsavedWorkIsMarkedListedAndNamed(t *testing.T) {
	p := newPage(t)
	p.withoutEngine()
	p.visit("")
	p.transfer("paste", blunders)
	p.press("Import")
	p.press("Review this game")
	p.waitForCount(".mistakes li", 2)
	p.press("Retry my mistakes")
	p.waitFor(".exercise")
	p.back()
	p.waitFor(".graph")

	p.click(".mistakes li:last-child button")
	p.press("Delete from here")
	p.waitForNo(".mistakes, .graph")
	p.waitForText(".review", "has changed since")
	p.press("Undo")
	p.waitForCount(".mistakes li", 2)
	p.press("Delete from here")

	other := p.newTab("library")
	other.press("Unsaved work in this browser (1)")
	other.click(".unsaved-list a")
	other.waitFor(".unsaved")
	other.waitForCount(".tree button", 1)
	other.press("Rename")
	other.fill("Name", markup)
	other.press("Rename")
	other.waitForNo("dialog")
	other.waitFor(".unsaved")
	other.press("Save")
	other.waitForNo(".unsaved")
	other.press("Library")
	other.waitForText(".game-list h3", markup)
	other.wantNoMarkup()
	if other.count(".unsaved-list") > 0 {
		t.Error("saved work is still listed as unsaved")
	}
}

func TestSettingUpKeepsTheSizeAndThePainting(t *testing.T) {
	p := newPage(t)
	p.withoutEngine()
	p.visit("analysis/quax?position=2b2/5/5/5/5+4/4/4/4+w+-")
	p.press("Set up")
	p.press("Starting position")
	p.waitUntil(field("Position") + ".value.startsWith('5/5/5/5/5 ')")
	p.waitUntil(element("input[name=size]") + ".value === '5'")
	p.do(chromedp.Reload())
	p.waitFor(".unsaved")
	p.waitUntil(field("Position") + ".value.startsWith('5/5/5/5/5 ')")
	p.press("Analyze")
	p.waitFor(".analysis .unsaved")
	p.newTab("library").press("Unsaved work in this browser (1)")
}

func TestAReloadKeepsThePlaceAndWorkOutlastsItsGame(t *testing.T) {
	p := newPage(t)
	p.withoutEngine()
	p.visit("library")
	p.press("Import")
	p.fill("PGN, or a list of moves", "f6 e5 d4")
	p.press("Close")
	p.press("Import")
	p.waitUntil(field("PGN, or a list of moves") + "?.value === 'f6 e5 d4'")
	p.press("Import")
	p.press("Next move")
	p.waitForPly(1)
	p.typeMove("a1")
	p.waitUntil("history.state?.moves?.join() === 'f6,a1'")
	p.do(chromedp.Reload())
	p.waitForText(".tree [aria-current=true]", "a1")

	p.press("Library")
	p.press("Delete this game")
	p.waitFor(".nothing")
	p.press("Unsaved work in this browser (1)")
	p.click(".unsaved-list a")
	p.press("Save it as a new game")
	p.waitForText(".variation", "a1")
	p.waitForNo(".unsaved")
}

func TestADoubleClickDeletesOneGameWhichCanBeRestoredLater(t *testing.T) {
	p := newPage(t)
	for range 3 {
		p.call("POST", "tables", gameplay.Setup{Game: "quax"}, new(any))
	}
	p.visit("library")
	p.doubleClick(control("Delete this game"), elements(".game-list li")+".length === 2")
	p.press("Recently deleted")
	p.do(chromedp.Reload())
	p.waitForCount(".entries li", 1)
	p.press("Restore")
	p.waitFor(".nothing")
	p.press("Library")
	p.waitForCount(".game-list li", 3)
}

func TestDeletingWhatTheFiltersFindCountsAllPages(t *testing.T) {
	p := newPage(t)
	p.call("POST", "tables", gameplay.Setup{Game: "war"}, new(any))
	for range 14 {
		p.call("POST", "tables", gameplay.Setup{Game: "quax"}, new(any))
	}
	p.visit("library?game=quax")
	p.press("Delete these")
	p.waitForText("dialog", "Delete 14 games?")
}

// loseAnswer lets the next change under a route reach the server, and hides its answer from the page.
func (p *page) loseAnswer(route string) {
	p.t.Helper()
	p.run(`{
		const send = fetch;
		window.fetch = async (url, options) => {
			const answer = await send(url, options);
			if (!url.startsWith("/api/` + route + `") || options.method === "GET") return answer;
			window.fetch = send;
			throw new Error("lost");
		};
	}`)
}

func TestTheLabMakesNoDuplicateWhenAnAnswerIsLost(t *testing.T) {
	p := newPage(t)
	p.visit("lab")
	p.loseAnswer("rules")
	p.press("Duplicate Taylor")
	p.click("[data-rules='Taylor 2'] a")
	p.press("Study options")
	p.fill("Games", "1")
	p.fill("Positions that the bot looks at for each move (0 for the usual)", "5")
	p.loseAnswer("studies")
	p.press("Start")
	p.waitForText("dialog", "cannot be reached")
	p.press("Start")
	p.waitForStudy()
	p.press("Lab")
	p.waitForCount(".entries li", 1)
}

func TestASaveWhoseAnswerIsLostMakesNoDuplicate(t *testing.T) {
	p := newPage(t)
	p.visit("analysis/quax")
	p.typeMove("a1")
	p.waitForPly(1)
	p.loseAnswer("library")
	p.press("Save")
	p.click("dialog .primary")
	p.waitForText("dialog", "cannot be reached")
	p.click("dialog .primary")
	p.waitUntil(`location.pathname.startsWith("/library/") && !` + element("dialog"))

	p.waitForPly(1)
	p.typeMove("a2")
	p.waitForPly(2)
	p.loseAnswer("library")
	p.press("Save")
	p.waitForText("body", "cannot be reached")
	p.press("Save")
	p.waitForText("body", "Saved in the library.")
	p.press("Library")
	p.waitForCount(".game-list li", 1)
}

func TestTheAnalysisBoardAndALessonWaitForAServerThatIsAway(t *testing.T) {
	p := newPage(t)
	p.visit("learn/war")
	p.press("Air Defense")
	p.waitForText("h2", "Air Defense")
	// The server is away when the lesson asks for White's answer.
	p.run(`const send = fetch;
		window.away = true;
		window.fetch = (url, options) =>
			away && options.body?.includes("e5a1") ? Promise.reject() : send(url, options)`)
	p.typeMove("c2b2")
	p.waitForText(".alarm", "cannot be reached")
	if p.count(".feedback.right") > 0 {
		t.Error("the lesson is over before its answer is on the board")
	}
	p.run("away = false")
	p.waitFor(".feedback.right")
	p.waitForPly(2)

	p.visit("analysis/quax?moves=a1,a2,a3")
	p.waitForPly(3)
	p.kill()
	p.press("Previous move")
	p.waitForText(".alarm", "cannot be reached")
	p.restart()
	p.waitForPly(2)
	p.waitForCount(".engine button.line", 3)
}

func TestTheTutorialLeadsToAnOrdinaryGame(t *testing.T) {
	p := newPage(t)
	p.options("quax")
	p.slide("size", -4)
	p.press("Timed")
	p.press("Start")
	p.waitFor(".clock")
	p.visit("learn/quax")
	p.press("The pie rule")
	p.waitForText("h2", "The pie rule")
	p.solveTask()
	p.press("Play level 1")
	p.waitForText(".player", "Level 1")
	if got := p.snapshot(); got.Clocks != nil || !strings.HasPrefix(got.Frame.Position, "11/11/") {
		t.Errorf("got %+v at %s", got.Setup, got.Frame.Position)
	}
}

func TestTheExcavatorsLessonTakesATankThatStopsOnTheRamp(t *testing.T) {
	p := newPage(t)
	p.visit("learn/war")
	p.press("Excavator")
	p.waitForText("h2", "Excavator")
	for i, move := range []string{"b2c2+", "c1c2", "c2c3"} {
		p.waitForPly(2 * i)
		p.typeMove(move)
	}
	p.waitFor(".feedback.right")
}
