package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (p *page) keys(keys string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys))
}

func field(label string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(".field")].findLast(f => f.firstChild.textContent === %q)?.children[1]`, label)
}

// fill replaces the text of a field.
func (p *page) fill(label, text string) {
	p.t.Helper()
	p.waitUntil(field(label))
	evaluate[bool](p, field(label)+".select(), "+field(label)+".focus(), true")
	_, err := chromedp.Call(p.ctx, input.InsertText, input.InsertTextParams{Text: text})
	must(p.t, err)
}

func (p *page) valueOf(label string) string {
	p.t.Helper()
	p.waitUntil(field(label) + "?.value")
	return evaluate[string](p, field(label)+".value")
}

// choose picks from a menu by its value.
func (p *page) choose(label, value string) {
	p.t.Helper()
	p.waitUntil(field(label))
	evaluate[bool](p, fmt.Sprintf(`Object.assign(%s, {value: %q}).dispatchEvent(new Event("change"))`, field(label), value))
}

// typeMove waits for a turn, and types a move.
func (p *page) typeMove(move string) {
	p.t.Helper()
	p.waitFor("[data-can-move=true]")
	p.click(".move-input input")
	p.keys(move + kb.Enter)
}

// tabTo presses Tab until the focus is on a control with a label, or on one whose label starts so.
func (p *page) tabTo(label string) {
	p.t.Helper()
	p.waitUntil(fmt.Sprintf(`[...document.querySelectorAll("button, a, [aria-label]")].some(e => (e.ariaLabel ?? e.textContent).startsWith(%q))`, label))
	for range 60 {
		if evaluate[bool](p, fmt.Sprintf(`(e => e !== document.body && (e.ariaLabel ?? e.textContent).startsWith(%q))(document.activeElement)`, label)) {
			return
		}
		p.keys(kb.Tab)
	}
	p.t.Fatalf("Tab never reaches %q", label)
}

// download presses a button, and returns the file that it saves.
func (p *page) download(label, name string) []byte {
	p.t.Helper()
	folder := p.t.TempDir()
	_, err := chromedp.Call(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: folder, BrowserContextID: chromedp.FromContext(p.ctx).BrowserContextID})
	must(p.t, err)
	p.press(label)
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		data, err := os.ReadFile(filepath.Join(folder, name))
		if len(data) > 0 {
			return data
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("%v\nThe page says:\n%s", err, evaluate[string](p, "document.body.innerText"))
		}
	}
}

// transfer gives the page text or a file, as a paste or a drop would.
func (p *page) transfer(event, text string) {
	p.t.Helper()
	p.waitFor("main")
	evaluate[bool](p, fmt.Sprintf(`((kind, text, data) => {
		if (kind === "drop") data.items.add(new File([text], "dropped.pgn")); else data.setData("text", text);
		const event = kind === "drop" ? new DragEvent(kind, {dataTransfer: data, bubbles: true}) : new ClipboardEvent(kind, {clipboardData: data, bubbles: true});
		return document.body.dispatchEvent(event);
	})(%q, %q, new DataTransfer())`, event, text))
}

func (p *page) waitForNo(selector string) {
	p.t.Helper()
	p.waitUntil("!" + element(selector))
}

func (p *page) waitForCount(selector string, count int) {
	p.t.Helper()
	p.waitUntil(fmt.Sprintf("document.querySelectorAll(%q).length === %d", selector, count))
}
