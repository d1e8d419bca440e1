package e2e

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"quarrel/internal/game"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/play/site"
)

var screenshots = flag.Bool("screenshots", false, "remake the pictures in docs/images")

// stage shows a game between two people after some moves.
func (p *page) stage(gameID, moves string) {
	p.t.Helper()
	p.open(gameplay.Setup{Game: gameID})
	snapshot := p.snapshot()
	for move := range strings.FieldsSeq(moves) {
		command := map[string]any{"revision": snapshot.Revision, "move": move}
		p.call("POST", "tables/"+snapshot.ID+"/moves", command, &snapshot)
	}
	p.waitForPly(len(snapshot.Steps))
}

// screenshot saves a picture for the manual, once the page has all that the picture is meant to show.
func (p *page) screenshot(name string, shows ...string) {
	p.t.Helper()
	for _, selector := range shows {
		p.waitFor(selector)
	}
	p.waitForFont()
	p.waitForAnimations()
	picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	must(p.t, err)
	must(p.t, os.WriteFile("../../docs/images/"+name+".png", picture, 0o644))
}

const reviewed = `[Black "You"] [White "Level 2"]
f1h3 f9e9 a3b4 e11d11 b4a5 f10f9 g1f1+ i9i8 e3e4 g11e11 d3d4 e11b11 h3i4 e9e8 c3d3 k9i7 g1f1+ j10i9 a5c7 g9g8 b1b4 h9g9
i4h3 g8g7 e1e3 j11j8 b4c4 f11d9 c4c5 d9c8 e3g3 j8g8 c5b5 d11c10- f2g2 h10h8 g3g6 g8g6 h3g4 g6d6 g2g3 j9j8 g1h2 d6d4 e4e3
d4d3 d2d3 j8j7 b2a3 i11h10 e3e4 b11b7 a3a4 d11e10 b5b7 g9g8 b7f7 k10j9 a4b5 g7h7`

func TestScreenshots(t *testing.T) {
	if !*screenshots {
		t.Skip("run with -screenshots to remake the pictures in docs/images")
	}
	p := newPage(t)
	p.stage("war", "e3e4 g9g8 e4e5 g8g7 e1e4 h9h8 d3d4 i10h9 c2d3 j10i10 g1g2 g11g8 d2c2 i9i8 e2e3 i10i9")
	p.hover(tile("g8"))
	p.screenshot("war", ".inspector .piece-card", "[data-marked]")

	p.transfer("paste", reviewed)
	p.press("Import")
	p.press("Review this game")
	p.click(".mistakes li button")
	p.screenshot("review", ".accuracy", ".graph span", ".coach", ".shape.good", ".engine button.line")

	p.press("Switch between light and dark")
	p.stage("quax", "f6 f8 g8 g7 f7 e8 f7g8 g9 h9 h8 g8h9 e4 f4 f5 g5")
	p.press("Show Strategy")
	p.screenshot("quax", "[data-rated]", ".rating-legend")
}

func TestScreenshotsOfASite(t *testing.T) {
	if !*screenshots {
		t.Skip("run with -screenshots to remake the pictures in docs/images")
	}
	h := host(t, "http://"+freeAddress(t))
	p := h.browse()
	p.press("Lobby")
	for _, terms := range []site.Terms{
		{Game: "war", Rules: "decisive", Days: 3, Seat: new(game.Second)},
		{Game: "quax", Days: 1}, {Game: "war", Rules: "marsh", Days: 7},
	} {
		other := h.visitor(nil)
		other.call("POST", "visit", nil, new(any))
		other.call("POST", "challenges", site.Offer{Terms: terms, Listed: true}, new(any))
		if terms.Seat != nil {
			p.press("Accept")
			p.waitFor(".play")
			p.press("Lobby")
		}
	}
	p.waitForCount(".entries li", 3)
	p.waitForNo(".toast p")
	p.do(chromedp.EmulateViewport(1100, 360), chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, 0, 300))
	p.screenshot("lobby")
}

func TestScreenshotsOfTheGuidesStudy(t *testing.T) {
	if !*screenshots {
		t.Skip("run with -screenshots to remake the pictures in docs/images")
	}
	// It takes minutes, so it is kept for the next time.
	folder := filepath.Join(os.TempDir(), "quarrel-guide-study")
	must(t, quarrel("balance", "war", "--rules", "decisive", "--games", "2000", "--seed", "2", "--out", folder).
		Run())
	p := newPage(t)
	p.do(chromedp.Navigate("file://" + filepath.ToSlash(filepath.Join(folder, "report.html"))))
	for name, title := range map[string]string{
		"findings": "Findings",
		"values":   "What each piece is worth",
		"losses":   "Where pieces are lost",
	} {
		heading := fmt.Sprintf("%s.find(h => h.textContent === %q)", elements("h2"), title)
		p.waitUntil(heading)
		p.waitForFont()
		p.run(fmt.Sprintf(`%s.closest("figure, section").id = %q`, heading, name))
		picture, err := chromedp.Run(p.ctx, chromedp.Screenshot("#"+name))
		must(t, err)
		must(t, os.WriteFile("../../docs/images/lab-"+name+".png", picture, 0o644))
	}
}

func TestScreenshotsOfTheGuidesSearch(t *testing.T) {
	if !*screenshots {
		t.Skip("run with -screenshots to remake the pictures in docs/images")
	}
	folder := filepath.Join(os.TempDir(), "quarrel-guide-search")
	must(t, quarrel("suggest", "war", "--goal", "draw_rate<0.25", "--goal", "fair", "--goal", "plies<200",
		"--goal", "useful", "--keep", "end.tiebreak", "--games", "15000", "--seed", "1", "--out", folder).Run())
	p := newPage(t)
	p.do(chromedp.Navigate("file://" + filepath.ToSlash(filepath.Join(folder, "report.html"))))
	p.waitFor(".answer .board-picture")
	p.waitForFont()
	p.run(elements(".answer:has(.board-picture)") + `[1].id = "answer"`)
	picture, err := chromedp.Run(p.ctx, chromedp.Screenshot("#answer"))
	must(t, err)
	must(t, os.WriteFile("../../docs/images/lab-answer.png", picture, 0o644))
}
