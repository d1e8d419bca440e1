package e2e

import (
	"fmt"
	"os"
	"path/filepath"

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
	return fmt.Sprintf(`%s.findLast(f => f.firstChild.textContent === %q)?.children[1]`, elements(".field"), label)
}

// fill replaces the text of a field.
func (p *page) fill(label, text string) {
	p.t.Helper()
	p.waitUntil(field(label))
	p.run(field(label) + ".select()")
	p.run(field(label) + ".focus()")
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
	p.run(fmt.Sprintf(`Object.assign(%s, {value: %q}).dispatchEvent(new Event("change"))`, field(label), value))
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
	hasLabel := fmt.Sprintf("(e => e !== document.body && (e.ariaLabel ?? e.textContent).startsWith(%q))", label)
	p.waitUntil(elements("button, a, [aria-label]") + ".some" + hasLabel)
	for range 60 {
		if evaluate[bool](p, hasLabel+"(document.activeElement)") {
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
	_, err := chromedp.Call(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior:         browser.SetDownloadBehaviorBehaviorAllow,
		DownloadPath:     folder,
		BrowserContextID: chromedp.FromContext(p.ctx).BrowserContextID,
	})
	must(p.t, err)
	p.press(label)
	var data []byte
	saved := poll(func() bool {
		data, err = os.ReadFile(filepath.Join(folder, name))
		return len(data) > 0
	})
	if !saved {
		p.t.Fatalf("%v\nThe page says:\n%s", err, p.text())
	}
	return data
}

// transfer gives the page text or a file, as a paste or a drop would.
func (p *page) transfer(event, text string) {
	p.t.Helper()
	p.waitFor("main")
	p.run(fmt.Sprintf(`{
		const [kind, text, data] = [%q, %q, new DataTransfer()];
		if (kind === "drop") {
			data.items.add(new File([text], "dropped.pgn"));
			document.body.dispatchEvent(new DragEvent(kind, {dataTransfer: data, bubbles: true}));
		} else {
			data.setData("text", text);
			document.body.dispatchEvent(new ClipboardEvent(kind, {clipboardData: data, bubbles: true}));
		}
	}`, event, text))
}
