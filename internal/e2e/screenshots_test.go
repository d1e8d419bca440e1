package e2e

import (
	"flag"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"quarrel/internal/table"
)

var screenshots = flag.Bool("screenshots", false, "remake the pictures in docs/images")

// stage shows a game between two people after some moves.
func (p *page) stage(gameID, moves string) {
	p.t.Helper()
	p.open(table.Setup{Game: gameID})
	snapshot := p.snapshot()
	for move := range strings.FieldsSeq(moves) {
		p.call("POST", "tables/"+snapshot.ID+"/moves", map[string]any{"revision": snapshot.Revision, "move": move}, &snapshot)
	}
	p.waitForPly(len(snapshot.Steps))
}

func (p *page) photograph(name string) {
	p.t.Helper()
	time.Sleep(time.Second) // for the animations to end
	picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	must(p.t, err)
	must(p.t, os.WriteFile("../../docs/images/"+name+".png", picture, 0o644))
}

func TestScreenshots(t *testing.T) {
	if !*screenshots {
		t.Skip("run with -screenshots to remake the pictures in docs/images")
	}
	p := newPage(t)
	p.stage("war", "e3e4 g9g8 e4e5 g8g7 e1e4 h9h8 d3d4 i10h9 c2d3 j10i10 g1g2 g11g8 d2c2 i9i8 e2e3 i10i9")
	p.hover(tile("g8"))
	p.photograph("war")

	p.press("Switch between light and dark")
	p.stage("quax", "f6 f8 g8 g7 f7 e8 f7g8 g9 h9 h8 g8h9 e4 f4 f5 g5")
	p.press("Show Strategy")
	p.photograph("quax")
}
