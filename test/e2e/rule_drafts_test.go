package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"quarrel/internal/lab/study"
	"quarrel/internal/server"
)

func quaxRules(name string, size int) string {
	return fmt.Sprintf("game = 'quax'\nname = %q\nsize = %d", name, size)
}

func (p *page) saveQuaxRules(name string, size int) {
	p.t.Helper()
	p.call("POST", "rules", server.SaveRulesCommand{Text: quaxRules(name, size)}, &struct{}{})
}

// wantSaved waits until the saved rule sets of Quax are these, each as its name and its size.
func (p *page) wantSaved(want ...string) {
	p.t.Helper()
	var got []string
	same := poll(func() bool {
		var list server.RuleSetList
		p.call("GET", "rules", nil, &list)
		got = nil
		for _, set := range list.Saved {
			_, size, _ := strings.Cut(set.Text, "size = ")
			got = append(got, set.Name+": "+strings.Fields(size)[0])
		}
		return slices.Equal(got, want)
	})
	if !same {
		p.t.Fatalf("saved: %q, want %q\nThe page says:\n%s", got, want, p.text())
	}
}

func (p *page) answer(label string) {
	p.t.Helper()
	p.waitFor("dialog.question")
	p.press(label)
	p.waitForNo("dialog.question")
}

func (p *page) waitForSize(size int) {
	p.t.Helper()
	p.waitForCount(".workshop .octagon", size*size)
}

func (p *page) dropFile(name, text string) {
	p.t.Helper()
	p.waitFor("main")
	p.run(fmt.Sprintf(`{
		const data = new DataTransfer();
		data.items.add(new File([%q], %q));
		document.body.dispatchEvent(new DragEvent("drop", {dataTransfer: data, bubbles: true}));
	}`, text, name))
}

func TestARuleDraftOutlastsItsTabAndACopyOfItsSource(t *testing.T) {
	p := newPage(t)
	first := p.newTab("lab/quax")
	first.slide("size", -6)
	first.waitFor(".unsaved")
	must(t, chromedp.Cancel(first.ctx))

	p.visit("lab")
	p.click("[data-rules=Standard]:has(.octagon) [aria-label^=Duplicate]")
	p.wantSaved("Standard 2: 11")
	p.click(".unsaved-list a")
	p.waitForSize(5)
	p.press("Save")
	p.answer("Keep both")
	p.wantSaved("Standard 2: 11", "Standard 2 (2): 5")
	p.waitForText(".rules-standing", "Saved")

	p.slide("size", 1)
	p.press("Discard")
	p.answer("Discard")
	p.waitForSize(5)
	p.visit("lab")
	p.waitFor(".rule-sets")
	if p.count(".unsaved-list") > 0 {
		t.Error("a draft is left:", p.text())
	}
}

func TestASecondTabAsksBeforeItReplacesRules(t *testing.T) {
	p := newPage(t)
	p.saveQuaxRules("Mine", 7)
	p.visit("lab/quax?name=Mine")
	p.waitForSize(7)
	second := p.newTab("lab/quax?name=Mine")
	second.slide("size", 1)
	second.waitForSize(8)
	p.run("window.focus()")
	p.slide("size", -1)
	p.doubleClick(control("Save"), element(".toast p"))
	p.wantSaved("Mine: 6")
	p.waitForText(".toast", "Saved as Mine")

	second.press("Save")
	second.answer("Cancel")
	p.wantSaved("Mine: 6")
	second.waitFor(".unsaved")
	second.press("Save")
	second.answer("Replace")
	p.wantSaved("Mine: 8")
	second.visit("deleted")
	second.waitForText("main", "A rule set for Quax")
}

func TestHomeStartsOnlyTheRulesThatItNames(t *testing.T) {
	p := newPage(t)
	p.saveQuaxRules("Mine", 5)
	p.options("quax")
	p.waitForText("dialog option", "Mine")
	p.choose("Or your own, from the lab", "Mine")
	p.press("Start")
	p.waitForCount(".play .octagon", 25)

	p.visit("lab/quax?name=Mine")
	p.fill("Name", "Copy")
	p.press("Save")
	p.answer("Keep both")
	p.wantSaved("Copy: 5", "Mine: 5")
	p.visit("lab/quax?name=Mine")
	p.fill("Name", "Tiny")
	p.press("Save")
	p.answer("Rename")
	p.wantSaved("Copy: 5", "Tiny: 5")
	p.waitForText(".toast", "Saved as Tiny")
	p.visit("")
	p.waitForText("[data-game=quax] footer", "Tiny")
	p.press("Play Quax")
	p.waitForCount(".play .octagon", 25)

	p.visit("")
	p.waitUntil("performance.getEntriesByType('resource').some(e => e.name.endsWith('/api/rules'))")
	p.call("DELETE", "rules?game=quax&name=Tiny", nil, &struct{}{})
	p.press("Play Quax")
	p.waitForText(".toast", "no game was started")
	p.waitForText("[data-game=quax] footer", "Standard (Tiny has been deleted or renamed)")
	p.press("Play Quax")
	p.waitForCount(".play .octagon", 121)
}

func TestADroppedRuleFileOffersToReplaceItsNamesake(t *testing.T) {
	p := newPage(t)
	p.dropFile("kursk.TOML", quaxRules("Kursk 1943", 4))
	p.waitForSize(4)
	p.dropFile("kursk.toml", quaxRules("Kursk 1943", 5))
	p.answer("Replace")
	p.waitForSize(5)
	p.wantSaved("Kursk 1943: 5")
	p.dropFile("kursk.toml", quaxRules("Kursk 1943", 6))
	p.answer("Keep both")
	p.waitForSize(6)
	p.wantSaved("Kursk 1943: 5", "Kursk 1943 (2): 6")
	p.back()
	p.waitForSize(5)
	p.dropFile("kursk.toml", quaxRules("Kursk 1943", 50))
	p.waitForText(".lab .alarm", "kursk.toml: line 3: size: must be from 3 to 15")
}

func TestPiecesAreRenamedAndAStudyComparesWithWhatWasOpened(t *testing.T) {
	p := newPage(t)
	p.visit("lab/war?name=Mesa")
	p.slide("files", -1)
	p.press("Edit the Tank")
	p.fill("Piece's name", "Mk. II")
	p.waitForText(".piece-card h3", "Mk. II")
	// In a box for text, the key undoes the typing there and nothing else.
	p.fill("A new piece's name", "oops")
	p.undoKey()
	p.waitUntil(field("A new piece's name") + ".value === ''")
	p.waitForText(".piece-card h3", "Mk. II")
	p.fill("A new piece's name", "88")
	p.press("Add a piece")
	p.waitForText(".piece-form .prompt", "The 88 is not on the board")
	p.waitForNo(".alarm")
	p.waitUntil(element("input[name=files]") + ".labels[0]?.textContent.startsWith('Width')")

	p.press("Save")
	p.waitForText(".toast", "Saved as Mesa 2")
	p.do(chromedp.Reload())
	p.press("Study options")
	p.fill("Games", "1.5")
	p.press("Start")
	p.waitForText("dialog .alarm", "The number of games must be a whole number")
	p.fill("Games", "2")
	p.fill("Positions that the bot looks at for each move (0 for the usual)", "5")
	p.press("Start")
	p.waitForStudy()
	p.waitForText("h1", "Mesa 2 against Mesa")
	p.waitForText(".changes", "the board is 8×9 in place of 9×9")
	p.waitForText(".changes", "the Tank is now named Mk. II")
	p.waitForCount("#boards [data-tile]", 9*9+8*9)
	p.waitForText(".warning", "The 88 is not on the board")
}

func (p *page) undoKey() {
	p.t.Helper()
	const control = 2
	_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{
		Type: input.DispatchKeyEventTypeKeyDown, Key: "z", Code: "KeyZ", Modifiers: control, Commands: []string{"undo"},
	})
	must(p.t, err)
}

func TestGamesAreDoubledOnceByADoubleClickOrASecondTab(t *testing.T) {
	p := newPage(t)
	var entry study.Entry
	command := server.StudyCommand{Game: "quax", Rules: quaxRules("Mine", 4), Nodes: 5, Plain: true}
	command.Games = 40
	p.call("POST", "studies", command, &entry)
	p.visit("studies/" + entry.ID)
	p.waitForStudy()
	second := p.newTab("studies/" + entry.ID)
	second.waitForStudy()
	// The second tab would otherwise load the study again when it gets the focus, before the click.
	second.run("addEventListener('focus', event => event.stopImmediatePropagation(), true)")
	p.doubleClick(control("Double the games"), "true")
	second.press("Double the games")
	for _, tab := range []*page{p, second} {
		tab.waitForText(".run", "Finished, after 80 games")
		if tab.count(".toast p, .alarm") > 0 {
			t.Error(tab.text())
		}
	}
}
