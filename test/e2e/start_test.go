package e2e

import (
	"fmt"
	"net/http"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"quarrel/internal/play/live/gameplay"
)

func TestTheFirstScreenLoadsUnder200KB(t *testing.T) {
	p := newPage(t)
	p.waitForCount(".actions", 2)
	p.waitFor("[data-game=war] svg [data-piece]")
	p.waitForFont()
	loaded := evaluate[int](p, `["navigation", "resource"]
		.flatMap(kind => performance.getEntriesByType(kind))
		.reduce((sum, e) => sum + e.transferSize, 0)`)
	t.Log(loaded, "bytes")
	if loaded < 50_000 || loaded > 200_000 {
		t.Error("the first screen took", loaded, "bytes")
	}
}

func TestAMoveShowsInTheFrameAfterItsClick(t *testing.T) {
	p := newPage(t)
	for _, c := range []struct {
		game, move, shown string
		click             func(string)
	}{
		{"quax", "f6", "[data-stone=f6]", p.clickQuaxMove},
		{"war", "e1e5", "[data-piece=e5]", p.clickWarMove},
	} {
		p.open(gameplay.Setup{Game: c.game})
		p.waitForTurn()
		// The server never answers.
		p.run(fmt.Sprintf(`window.fetch = () => new Promise(() => {});
			addEventListener("pointerup", () => {
				window.shown = undefined;
				requestAnimationFrame(() => { window.shown = Boolean(%s); });
			}, true)`, element(".board "+c.shown)))
		c.click(c.move)
		p.waitUntil("window.shown !== undefined")
		if !evaluate[bool](p, "shown") {
			t.Error(c.move, "was not in the first frame")
		}
	}
}

// build makes the real program, since the test binary starts slower and collects its garbage less often.
func build(b *testing.B) string {
	path := filepath.Join(b.TempDir(), "quarrel")
	must(b, exec.Command("go", "build", "-o", path, "quarrel/cmd/quarrel").Run())
	return path
}

// BenchmarkStart times the real program from its start, with an empty data folder, to its first page.
func BenchmarkStart(b *testing.B) {
	built := build(b)
	var p *program
	for b.Loop() {
		p = start(b, exec.Command(built, serveArgs(b.TempDir())...))
		response, err := http.Get(p.url)
		must(b, err)
		response.Body.Close()
	}
	p.call("GET", "games", nil, new(any))
	time.Sleep(5 * time.Second)
	b.ReportMetric(p.megabytes("VmRSS"), "idle-MB")
}
