package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"quarrel/internal/play/live/gameplay"
)

// markup would show as an image if it were not kept as text.
const markup = `<img class=injected src=x>`

func (p *page) wantNoMarkup() {
	p.t.Helper()
	if p.count(".injected") > 0 {
		p.t.Error("a user's text became markup")
	}
}

func TestTheLibraryImportsFiltersDeletesAndExports(t *testing.T) {
	p := newPage(t)
	p.open(gameplay.Setup{Game: "war", Bots: [2]string{"", "level:1"}})
	p.press("Resign")
	p.waitFor("dialog.question")
	p.press("Resign")
	p.waitForText(".status", "Level 1 wins")
	p.visit("library")
	p.waitForText("[data-game=war] tr.lost", "1")
	p.waitForCount(".game-list [data-piece]", 38)

	path := filepath.Join(t.TempDir(), "games.pgn")
	games := strings.Repeat("[Variant \"Quax\"]\r\nf6 swap 0-1\r\n", 13) + "[Variant \"War\"]\r\ne1e9"
	must(t, os.WriteFile(path, []byte(games), 0o600))
	p.press("Import")
	p.waitFor("input[type=file]")
	p.do(chromedp.SetUploadFiles("input[type=file]", []string{path}))
	p.waitForText(".chosen", "games.pgn")
	p.press("Import")
	p.waitForText(".faults", `Game 14, line 28: move 1, "e1e9": Bomber moves`)
	p.press("Show the library")
	p.waitForCount(".game-list li", 12)
	p.press("Older")
	p.waitForCount(".game-list li", 2)

	p.transfer("drop", "[Variant \"Quax\"]\n[Black \""+markup+"\"]\n1. f6 {"+markup+"} e5 (1... swap) *")
	p.press("Import")
	p.waitForText(".tree .comment", markup)
	p.waitForText(".tree .variation", "swap")
	p.waitForText(".player", markup)
	p.wantNoMarkup()
	p.transfer("paste", "My game\n1. E1E5, G9G8")
	p.press("Import")
	p.waitForText(".tree", "g9g8")

	p.press("Library")
	p.choose("Game", "war")
	p.waitForCount(".game-list li", 2)
	p.choose("Result", "lost")
	p.waitForCount(".game-list li", 1)
	p.visit("library")
	p.fill("Search", "INJECTED")
	p.waitForCount(".game-list li", 1)
	p.wantNoMarkup()
	got := string(p.download("Export these", "quarrel.pgn"))
	if !strings.HasSuffix(got, "1. f6 {"+markup+"} 1... e5 (1... swap) *\n\n") {
		t.Errorf("exported %s", got)
	}
	p.press("Delete this game")
	p.waitFor(".nothing")
	p.press("Undo")
	p.waitForCount(".game-list li", 1)
	p.press("Next: level 1")
	p.waitForText(".player", "Level 1")
}

func TestAnOpenPageCarriesOnAfterAKill(t *testing.T) {
	p := newPage(t)
	p.open(timedGame("quax", "classic:swap=1"))
	p.typeMove("f6")
	p.waitForText(".swapped", "swapped")
	p.kill()
	p.waitForText(".alarm", "connection is lost")
	p.restart()
	p.waitForNo(".alarm")
	p.waitForText(".near[data-color=white] .clock[data-running=true]", "9:")
	p.typeMove("e5")
	p.waitForPly(4)
}
