package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"

	"quarrel/internal/server"
)

const (
	recordsField = "PGN, or a list of moves"
	wonOn7       = "a1 b1 a2 b2 a3 b3 a4 b4 a5 b5 a6 b6 a7"
)

func (p *page) openImport(text string) {
	p.t.Helper()
	p.visit("library")
	p.press("Import")
	p.waitFor("dialog.import")
	p.fill(recordsField, text)
}

func (p *page) wantStoredGames(want int) {
	p.t.Helper()
	var stored server.LibraryPage
	p.call("GET", "library", nil, &stored)
	if len(stored.Games) != want {
		p.t.Errorf("the library has %d games, want %d", len(stored.Games), want)
	}
}

func TestTheImportDialogShowsTheBoardAndFindsItsSize(t *testing.T) {
	p := newPage(t)
	p.openImport("f6 e5")
	p.waitForText(".first-game", "Quax, Standard, 11×11 · 2 moves · Unfinished")
	p.waitForText(".first-game", "fit any board from 6×6")
	p.waitFor(".first-game svg")

	p.fill(recordsField, "f6 m13")
	p.waitForText(".first-game .fault", "the moves fit a board of 13×13")
	p.press("Use 13×13")
	p.waitForText(".first-game .summary", "13×13")

	p.fill(recordsField, `[White "Ann"] `+wonOn7+" 1-0")
	p.choose("Board size", "")
	p.waitForText(".first-game .warning", "on a board of 7×7")
	p.press("Use 7×7")
	p.waitForText(".first-game .warning", "but Black wins on the board")
	p.press("Read it by seat")
	p.waitForText(".first-game", "Ann (Black)")
	p.waitForText(".first-game .summary", "7×7 · 13 moves · Black won")
	p.wantStoredGames(0)
	p.press("Import")
	p.waitForText(".tree", "a7")
	p.visit("library")
	p.waitForText(".game-list", "Black won")
}

func TestAnImportSurvivesAFailedRequestAndADoubleClick(t *testing.T) {
	p := newPage(t)
	p.openImport("f6")
	p.waitFor(".first-game svg")
	p.kill()
	p.fill(recordsField, wonOn7+" +-")
	p.waitForText(".first-game .fault", "cannot be reached")
	p.press("Import")
	p.waitForText(".faults", "cannot be reached")
	p.restart()
	p.press("Try again")
	p.waitFor(".first-game svg")

	// The second click comes once the import is done, and falls on whichever button has taken the first one's place.
	p.press("Import")
	p.waitForText("dialog .warnings", "on a board of 7×7")
	x, y := p.center(control("Show the library"))
	p.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	p.wantStoredGames(1)
	p.press("Open it")
	p.waitForText(".tree", "a7 +−")
}

func TestAnImportsFaultsComeIntoViewOnAPhone(t *testing.T) {
	p := newPage(t)
	p.asPhone()
	p.openImport("f6 *\nf6 f6 *\ne5 e5 *")
	p.waitFor(".first-game svg")
	p.press("Import")
	p.waitForCount(".faults li", 2)
	p.waitUntil(`document.querySelector(".faults").getBoundingClientRect().bottom <=
		document.querySelector("dialog footer button").getBoundingClientRect().top`)
}
