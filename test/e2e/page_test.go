package e2e

import (
	"context"
	"fmt"
	"math"
	"path"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/play/live/gameplay"
)

// doubleClickTime is a little longer than the page waits for the second half of a double click.
const doubleClickTime = 520 * time.Millisecond

// page is a browser tab on a running program.
type page struct {
	*program
	ctx   context.Context
	touch bool
	// The page takes a second click that comes soon, on the same spot, for half of a double click.
	lastClick    time.Time
	lastX, lastY float64
}

// newPage starts the program with some arguments, and opens it in the browser. It marks the test as slow and parallel.
func newPage(t *testing.T, args ...string) *page {
	t.Helper()
	if !*screenshots {
		gametest.Slow(t)
	}
	t.Parallel()
	findChromium(t)
	return serve(t, args...).browse()
}

// browse opens the welcome screen in a window that shares no storage with any other.
func (p *program) browse() *page {
	p.t.Helper()
	failOnException := chromedp.WithListener(func(event any) {
		if thrown, ok := event.(*runtime.EventExceptionThrown); ok {
			p.t.Errorf("the page threw: %+v", thrown.ExceptionDetails.Exception)
		}
	})
	ctx, closeTab := chromedp.NewContext(chromium(p.t), chromedp.WithNewBrowserContext(), failOnException)
	p.t.Cleanup(closeTab)
	tab := &page{program: p, ctx: ctx}
	tab.do(chromedp.EmulateViewport(1440, 900, lowResolution()), chromedp.Navigate(p.url))
	return tab
}

func (p *page) visit(address string) {
	p.t.Helper()
	p.do(chromedp.Navigate(p.url + address))
}

func (p *page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	must(p.t, chromedp.Do(p.ctx, steps...))
}

func (p *page) asPhone() {
	p.t.Helper()
	p.touch = true
	p.do(chromedp.EmulateViewport(360, 640, lowResolution(), chromedp.EmulateMobile, chromedp.EmulateTouch))
}

func evaluate[T any](p *page, expression string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression))
	must(p.t, err)
	return value
}

// run runs statements in the page.
func (p *page) run(script string) {
	p.t.Helper()
	evaluate[bool](p, script+"; true")
}

func (p *page) text() string {
	p.t.Helper()
	return evaluate[string](p, "document.body.innerText")
}

func (p *page) waitUntil(expression string) {
	p.t.Helper()
	if !poll(func() bool { return evaluate[bool](p, "Boolean("+expression+")") }) {
		p.t.Fatalf("never true: %s\nThe page says:\n%s", expression, p.text())
	}
}

func element(selector string) string {
	return "document.querySelector(" + strconv.Quote(selector) + ")"
}

func elements(selector string) string {
	return "[...document.querySelectorAll(" + strconv.Quote(selector) + ")]"
}

func (p *page) waitFor(selector string) {
	p.t.Helper()
	p.waitUntil(element(selector))
}

func (p *page) waitForText(selector, text string) {
	p.t.Helper()
	p.waitUntil(fmt.Sprintf("%s.some(e => e.textContent.includes(%q))", elements(selector), text))
}

func (p *page) waitForNo(selector string) {
	p.t.Helper()
	p.waitUntil("!" + element(selector))
}

func (p *page) waitForCount(selector string, count int) {
	p.t.Helper()
	p.waitUntil(fmt.Sprintf("%s.length === %d", elements(selector), count))
}

// waitForFont waits for the page's typeface, since text shifts when it arrives.
func (p *page) waitForFont() {
	p.t.Helper()
	// Asking for a width lays the page out, which is what makes the browser fetch a font.
	p.waitUntil("document.body.offsetWidth > 0 && document.fonts.status === 'loaded'")
}

// waitForAnimations waits for all but those that repeat.
func (p *page) waitForAnimations() {
	p.t.Helper()
	p.waitUntil("document.getAnimations().every(a => a.playState !== 'running' || a.effect.getTiming().iterations > 1)")
}

func (p *page) count(selector string) int {
	p.t.Helper()
	return evaluate[int](p, elements(selector)+".length")
}

// center waits for the element of an expression to stand still, and returns its middle.
func (p *page) center(expression string) (x, y float64) {
	p.t.Helper()
	p.waitUntil(expression + " && [...document.querySelectorAll('dialog')].every(d => !d.getAnimations().length)")
	p.waitForFont()
	at := evaluate[[2]float64](p, `(e => {
		e.scrollIntoView({block: e.closest("dialog") ? "center" : "nearest"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(`+expression+")")
	return at[0], at[1]
}

func (p *page) clickOn(expression string) {
	p.t.Helper()
	x, y := p.center(expression)
	if math.Hypot(x-p.lastX, y-p.lastY) <= 20 {
		time.Sleep(time.Until(p.lastClick.Add(doubleClickTime)))
		x, y = p.center(expression)
	}
	p.clickAt(x, y)
}

func (p *page) clickAt(x, y float64) {
	p.t.Helper()
	if p.touch {
		p.do(chromedp.TapXY(x, y))
	} else {
		p.do(chromedp.MouseClickXY(x, y))
	}
	p.lastClick, p.lastX, p.lastY = time.Now(), x, y
}

// doubleClick clicks twice on the spot where the element of an expression is at first. The second click waits for
// `between`, an expression, and still counts as coming at once, however slow the machine is.
func (p *page) doubleClick(expression, between string) {
	p.t.Helper()
	x, y := p.center(expression)
	at := input.TimeSinceEpoch(float64(time.Now().UnixMilli()) / 1000)
	click := func(count int64) {
		for _, kind := range []input.DispatchMouseEventType{
			input.DispatchMouseEventTypeMousePressed, input.DispatchMouseEventTypeMouseReleased,
		} {
			event := input.DispatchMouseEventParams{
				Type: kind, X: x, Y: y, Button: input.MouseButtonLeft, ClickCount: count, Timestamp: at,
			}
			_, err := chromedp.Call(p.ctx, input.DispatchMouseEvent, event)
			must(p.t, err)
		}
	}
	click(1)
	p.waitUntil(between)
	click(2)
	p.lastClick, p.lastX, p.lastY = time.Now(), x, y
}

func (p *page) click(selector string) {
	p.t.Helper()
	p.clickOn(element(selector))
}

// press clicks the control with a label, within the dialog if one is open.
func (p *page) press(label string) {
	p.t.Helper()
	p.clickOn(control(label))
}

func control(label string) string {
	scope := "(" + elements("dialog[open]") + ".at(-1) ?? document)"
	controls := "[..." + scope + ".querySelectorAll('button:enabled, label, summary, a')]"
	return fmt.Sprintf("%s.find(e => (e.ariaLabel ?? e.textContent.trim()) === %q)", controls, label)
}

func (p *page) hover(selector string) {
	p.t.Helper()
	x, y := p.center(element(selector))
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
}

func (p *page) drag(from, to string) {
	p.t.Helper()
	x0, y0 := p.center(element(from))
	x1, y1 := p.center(element(to))
	if !p.touch {
		p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, x0, y0, chromedp.ButtonLeft),
			chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x1, y1, chromedp.ButtonLeft),
			chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, x1, y1, chromedp.ButtonLeft))
		return
	}
	finger := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		// The protocol wants an empty list, and not null, when the finger lifts.
		event := input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)}
		_, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, event)
		must(p.t, err)
	}
	finger(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: x0, Y: y0})
	finger(input.DispatchTouchEventTypeTouchMove, &input.TouchPoint{X: (x0 + x1) / 2, Y: (y0 + y1) / 2})
	finger(input.DispatchTouchEventTypeTouchMove, &input.TouchPoint{X: x1, Y: y1})
	finger(input.DispatchTouchEventTypeTouchEnd)
}

// slide moves a slider by the arrow keys.
func (p *page) slide(name string, steps int) {
	p.t.Helper()
	key := kb.ArrowRight
	if steps < 0 {
		key, steps = kb.ArrowLeft, -steps
	}
	p.waitFor("input[name=" + name + "]")
	p.run(element("input[name="+name+"]") + ".focus()")
	p.do(chromedp.KeyEvent(strings.Repeat(key, steps)))
}

// open starts a game without the dialog, and shows it.
func (p *page) open(setup gameplay.Setup) {
	p.t.Helper()
	var snapshot gameplay.Snapshot
	p.call("POST", "tables", setup, &snapshot)
	p.visit("game/" + snapshot.ID)
	p.waitFor(".play")
}

// timedGame is a game of ten minutes a side, against a bot that moves without a pause.
func timedGame(gameID, botSpec string) gameplay.Setup {
	clock := &gameplay.TimeControl{InitialMS: 600_000}
	return gameplay.Setup{Game: gameID, Bots: [2]string{"", botSpec}, PaceMS: new(0), Clock: clock}
}

// options opens a game's dialog from the welcome screen.
func (p *page) options(gameID string) {
	p.t.Helper()
	p.click("[data-game=" + gameID + "] .actions button:nth-child(2)")
}

// snapshot asks the server for the game that the page shows.
func (p *page) snapshot() (snapshot gameplay.Snapshot) {
	p.t.Helper()
	p.waitFor(".play")
	p.call("GET", "tables/"+path.Base(evaluate[string](p, "location.pathname")), nil, &snapshot)
	return snapshot
}

func (p *page) waitForPly(ply int) {
	p.t.Helper()
	p.waitFor(fmt.Sprintf(".play[data-ply='%d']", ply))
}

// waitForTurn waits until a person may move or the result shows, and reports which.
func (p *page) waitForTurn() (goesOn bool) {
	p.t.Helper()
	p.waitFor("[data-can-move=true], dialog.result")
	return p.count("dialog.result") == 0
}

// playOut plays the person's moves by clicks, as a bot would choose them, up to the result screen.
func (p *page) playOut(g game.Game, botSpec string, click func(move string)) {
	p.t.Helper()
	spec, err := bot.Parse(g, botSpec)
	must(p.t, err)
	for p.waitForTurn() {
		snapshot := p.snapshot()
		start, err := snapshot.Setup.Start(game.Catalog{g})
		must(p.t, err)
		state, err := game.PlayAll(start, game.Map(snapshot.Steps, func(s game.Step) string { return s.Move }))
		must(p.t, err)
		found, err := spec.New(state.Rules(), 1).Search(p.t.Context(), state, game.Limits{}, game.NoProgress)
		must(p.t, err)
		click(found.Move())
		p.waitUntil(fmt.Sprintf("document.querySelectorAll('.moves li button').length > %d", len(snapshot.Steps)))
	}
	p.waitForText("dialog.result", p.snapshot().Outcome.Reason[1:])
}
