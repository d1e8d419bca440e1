package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"quarrel/internal/lab/study"
	"quarrel/internal/play/live/gameplay"
)

func TestAGameIsPlayedByKeyboardAlone(t *testing.T) {
	p := newPage(t)
	p.tabTo("Play Quax")
	p.keys(kb.Enter)
	p.waitFor(".play")

	p.open(gameplay.Setup{Game: "war", Position: "4C/5/2e2/5/c3t 00000/00000/00000/00000/00000 b - 0"})
	p.tabTo("The board")
	p.waitForText("[aria-live]", "c3: Black's Excavator, height 0")
	for _, key := range []string{kb.Enter, kb.ArrowUp, "+"} {
		p.keys(key)
		p.waitFor(".shape.cursor")
	}
	p.waitForText("[role=status]", "Black's Excavator raises c4 to height 1")
	p.waitFor("[data-can-move=true]")
	p.keys("/e5e4" + kb.Enter)
	p.waitForText("[role=status]", "White's Commander moves from e5 to e4")
	p.keys("e1e4" + kb.Enter)
	p.waitForText("[role=alert]", "Tank attacks 1 to 2 tiles")
	for _, move := range []string{"e1e2", "e4e3", "e2e3"} {
		p.waitFor("[data-can-move=true]")
		p.keys(move + kb.Enter)
		p.waitForText(".moves", move)
	}
	p.waitFor("dialog.result")
	p.tabTo("Review")
	p.keys(kb.Enter)
	p.waitFor(".graph")

	p.open(gameplay.Setup{Game: "quax"})
	p.tabTo("The board")
	p.do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierShift)))
	p.waitFor(".board [data-stone=c3d4]")
}

func TestAClockAgainstABotRunsOut(t *testing.T) {
	p := newPage(t)
	oneSecond := &gameplay.TimeControl{InitialMS: 1000}
	p.open(gameplay.Setup{Game: "quax", Bots: [2]string{"", "classic:swap=0"}, Clock: oneSecond})
	p.clickQuaxMove("f6")
	p.waitForText(".status", "Black ran out of time")
	p.waitForText(".near .clock[data-low=true]", "0.0")
}

func TestArrowsSoundsAndSettings(t *testing.T) {
	p := newPage(t)
	p.open(gameplay.Setup{Game: "war"})
	draw := func(from, to string) {
		x0, y0 := p.center(element(tile(from)))
		x1, y1 := p.center(element(tile(to)))
		p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, x0, y0, chromedp.ButtonRight),
			chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, x1, y1, chromedp.ButtonRight))
	}
	draw("e1", "e5")
	p.waitFor(".shape.user[data-shape=e1e5] .arrow")
	draw("f6", "f6")
	p.waitFor(".shape.user[data-shape=f6] .ring")
	draw("e1", "e5")
	p.waitForCount(".shape.user", 1)

	p.run("window.tones = 0")
	p.run("OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => tones++")
	p.clickWarMove("e3e4")
	p.waitUntil("tones > 0")
	p.waitForNo(".shape.user")
	p.press("Mute")
	before := evaluate[int](p, "tones")
	p.clickWarMove("g9g8")
	p.waitForText(".moves", "g9g8")
	if evaluate[int](p, "tones") != before {
		t.Error("a muted move made a sound")
	}
	p.press("Switch between light and dark")
	p.do(chromedp.Reload())
	p.waitFor("[data-theme=dark] [aria-label='Turn sound on']")

	p.asPhone()
	p.press("Draw arrows")
	p.drag(tile("e1"), tile("e5"))
	p.waitFor(".shape.user[data-shape=e1e5]")
	p.waitForPly(2)
}

// seriousViolations runs axe in both themes, which differ only in colors.
// It takes out the parts of each board meanwhile, since a board is one picture to a screen reader.
const seriousViolations = `(async () => {
	const pictures = [...document.querySelectorAll(".board-picture")].map(svg => [svg, [...svg.childNodes]]);
	for (const [svg] of pictures) svg.replaceChildren();
	const sheet = new CSSStyleSheet();
	sheet.replaceSync("* { transition: none !important }");
	document.adoptedStyleSheets = [sheet];
	document.documentElement.dataset.theme = "light";
	const light = await axe.run(document, {resultTypes: ["violations"]});
	document.documentElement.dataset.theme = "dark";
	const dark = await axe.run(document, {runOnly: ["color-contrast"], resultTypes: ["violations"]});
	for (const [svg, parts] of pictures) svg.append(...parts);
	return [...light.violations, ...dark.violations]
		.filter(v => ["serious", "critical"].includes(v.impact))
		.flatMap(v => v.nodes.map(n => v.id + ": " + n.html.slice(0, 120) + " " + n.failureSummary));
})()`

func (p *page) wantAccessible(screen string) {
	p.t.Helper()
	if !evaluate[bool](p, "'axe' in window") {
		axe, err := os.ReadFile("../../web/node_modules/axe-core/axe.min.js")
		if err != nil {
			skipUnlessCI(p.t, "axe-core was not found: run npm ci --prefix web")
		}
		p.run(string(axe))
	}
	found, err := chromedp.Run(p.ctx, chromedp.Evaluate[[]string](seriousViolations, chromedp.EvalAwaitPromise))
	must(p.t, err)
	if len(found) > 0 {
		p.t.Errorf("on %s:\n%s", screen, strings.Join(found, "\n"))
	}
}

func TestAxeFindsNothingSeriousOnAnyScreen(t *testing.T) {
	p := newPage(t)
	check := func(screen, ready string) {
		t.Helper()
		p.waitFor(ready)
		p.waitForAnimations()
		p.wantAccessible(screen)
	}
	p.open(timedGame("war", "level:1"))
	p.typeMove("e3e4")
	check("a game", ".search-info")
	p.press("Rules")
	check("the rules", ".lesson svg")
	p.press("Close")
	p.press("Share")
	check("sharing", ".share")
	p.press("Close")
	p.press("Resign")
	check("a question", "dialog.question")
	p.press("Resign")
	check("the result", "dialog.result")
	p.press("Close")
	p.transfer("paste", blunders)
	check("importing", ".import")
	p.press("Import")
	p.press("Review this game")
	p.click(".mistakes button")
	check("a review", ".coach")
	p.press("Retry my mistakes")
	check("a puzzle", ".exercise")
	p.press("Back to the review")
	p.press("Set up")
	check("setting up", ".palette")
	p.press("Library")
	check("the library", ".game-list li")
	p.press("Lab")
	check("the lab", ".rule-sets .diagram svg")
	p.click("[data-rules=Skirmish] a")
	check("the editor", ".census")
	p.press("Silhouette")
	check("the silhouettes", ".silhouettes")
	p.press("Close")
	p.press("Study options")
	p.fill("Games", "4")
	check("a new study", ".study-options")
	p.press("Start")
	p.waitForText(".run", "Finished")
	check("a study", ".replay")
	var search study.Entry
	wishes := study.Wishes{Goals: "decisive", Change: "end.quiet_plies", Games: 300}
	p.call("POST", "searches", searchOfShortLimit(wishes), &search)
	p.visit("studies/" + search.ID)
	p.waitForStudy()
	check("suggestions", ".answer .board-picture")
	p.press("Lab")
	p.press("Suggest changes to Mesa")
	check("a new search", ".switches.in-rows")
	p.press("Close")
	p.press("Print Mesa")
	check("a rule sheet", ".cut-outs")
	p.press("Quarrel")
	p.press("Learn War")
	check("the tutorial", ".exercise")
	p.press("Quarrel")
	p.options("quax")
	p.press("Invite a friend")
	check("a new game", ".new-game svg")
	p.press("Start")
	check("inviting", ".qr")
	link := p.valueOf("Invitation link")
	p.press("Close")
	p.press("Quarrel")
	check("the welcome screen", ".resume")
	p.asPhone()
	p.do(chromedp.Navigate(link))
	check("joining", "dialog.invite")
	p.press("Take the seat")
	check("a guest's game on a phone", ".move-input")
}
