package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	"quarrel/internal/play/live/gameplay"
)

// wantInView checks that each element is whole within the window, and that nothing covers its top or its bottom.
func (p *page) wantInView(selector string) {
	p.t.Helper()
	p.waitFor(selector)
	p.waitForFont()
	p.waitForAnimations()
	p.run("scrollTo(0, 0)")
	hidden := evaluate[[]string](p, elements(selector)+`.filter(e => {
		const {x, y, width, height} = e.getBoundingClientRect();
		const shows = (at) => e.contains(document.elementFromPoint(x + width / 2, at));
		const cut = e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 2;
		return width > 0 && (cut || !shows(y + 3) || !shows(y + height - 3));
	}).map(e => e.ariaLabel ?? e.textContent)`)
	if len(hidden) > 0 {
		p.t.Errorf("of %s, these are cut or out of view: %q", selector, hidden)
	}
}

func TestEveryControlIsInViewOnALowLaptop(t *testing.T) {
	p := newPage(t)
	p.do(chromedp.EmulateViewport(1366, 650, lowResolution()))
	const controls = ".side-panel :is(.button, summary, .choice, .rating-legend, .search-info, input[type=text])"
	p.open(timedGame("war", "level:1"))
	p.typeMove("e3e4")
	p.waitFor(".search-info")
	p.press("Show Strategy")
	p.waitFor("[data-rated]")
	p.wantInView(controls)
	pieces := map[string]string{"e1": "Bomber", "b2": "Air Defense", "g1": "Excavator", "a2": "Missile"}
	for tile, title := range pieces {
		p.hover(fmt.Sprintf(".board [data-piece=%s]", tile))
		p.waitForText(".piece-card", title)
		p.wantInView(".inspector, .key")
	}

	p.visit("library/" + p.snapshot().ID + "?review")
	p.waitFor(".graph")
	p.typeMove("b3b4")
	p.waitFor(".unsaved")
	p.wantInView(controls)

	p.press("Set up")
	p.wantInView(".sheet footer .button")

	p.open(gameplay.Setup{Game: "war", Bots: [2]string{"level:1", "level:1"}})
	p.waitFor(".search-info")
	p.press("Pause")
	p.press("Show Strategy")
	p.waitFor("[data-rated]")
	p.wantInView(controls)
}

func TestAPhoneShowsTheGoalTheSummaryAndTheTextBesideTheMagnifier(t *testing.T) {
	p := newPage(t)
	p.asPhone()
	p.open(gameplay.Setup{Game: "war", Rules: "skirmish"})
	p.wantInView(".who p")

	p.open(gameplay.Setup{Game: "quax", Settings: map[string]float64{"size": 7}})
	p.typeMove("a1")
	p.waitForPly(1)
	p.click(".board [data-cell=d6]")
	p.waitFor(".loupe")
	p.wantInView(".who p, .loupe .button")

	p.visit("library/" + p.snapshot().ID + "?review")
	p.waitForText(".who p", "accuracy")
	p.wantInView(".who p")
}
