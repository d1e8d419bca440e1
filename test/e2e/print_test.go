package e2e

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// printed prints the page on paper of a size in inches, and returns the text of each sheet, without white space.
func (p *page) printed(width, height float64) []string {
	p.t.Helper()
	margin := new(0.4)
	pdf, err := chromedp.Call(p.ctx, cdppage.PrintToPDF, cdppage.PrintToPDFParams{
		PaperWidth: width, PaperHeight: height,
		MarginTop: margin, MarginBottom: margin, MarginLeft: margin, MarginRight: margin,
	})
	must(p.t, err)
	// It leaves out any text that lies beyond a sheet's edge.
	extract := exec.Command("pdftotext", "-raw", "-", "-")
	extract.Stdin = bytes.NewReader(pdf.Data)
	text, err := extract.Output()
	must(p.t, err)
	sheets := strings.Split(string(text), "\f")
	for i, sheet := range sheets {
		sheets[i] = strings.Join(strings.Fields(sheet), "")
	}
	return sheets
}

func TestEachHeatMapIsPrintedWholeUnderItsTitle(t *testing.T) {
	p := newPage(t)
	if _, err := exec.LookPath("pdftotext"); err != nil {
		skipUnlessCI(t, "pdftotext was not found: install poppler-utils")
	}
	papers := map[string][2]float64{"A4": {8.27, 11.69}, "Letter": {8.5, 11}}
	// The comparison makes the report longer, so that the sheets end at other places.
	for _, against := range [][]string{nil, {"--against", "mesa"}} {
		folder := t.TempDir()
		args := []string{"balance", "war", "--games", "30", "--bot", "engine:nodes=10", "--seed", "1", "--out", folder}
		must(t, quarrel(append(args, against...)...).Run())
		p.do(chromedp.Navigate("file://" + filepath.ToSlash(filepath.Join(folder, "report.html"))))
		p.waitFor(".replay .board-picture")
		p.waitForFont()
		// A map's text is its caption, and then the names of all its files and ranks.
		maps := evaluate[[]string](p, elements("[data-form=heat_map]")+`.map(map =>
			[...map.querySelectorAll("h2, p, text")].map(e => e.textContent).join("").replace(/\s/g, ""))`)
		if len(maps) != 2 {
			t.Fatalf("the maps are %q", maps)
		}
		for paper, size := range papers {
			sheets := strings.Join(p.printed(size[0], size[1]), "\f")
			for _, text := range maps {
				if strings.Count(sheets, text) != 1 {
					t.Errorf("on %s, with %q, no one sheet has all of %q", paper, against, text)
				}
			}
		}
	}
}
