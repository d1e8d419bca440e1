package e2e

import (
	"context"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
)

// lowResolution keeps the layout, and paints few pixels. Without a graphics card, painting is much of a test's time.
func lowResolution() chromedp.EmulateViewportOption {
	if *screenshots {
		return chromedp.EmulateScale(1)
	}
	return chromedp.EmulateScale(0.25)
}

func findChromium(t testing.TB) string {
	t.Helper()
	for _, name := range []string{os.Getenv("QUARREL_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	skipUnlessCI(t, "Chromium was not found: install it, or set QUARREL_CHROMIUM")
	return ""
}

func skipUnlessCI(t testing.TB, missing string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(missing)
	}
	t.Skip(missing)
}

// sharedBrowser serves all tests, since one takes seconds to start.
var sharedBrowser struct {
	once sync.Once
	ctx  context.Context
	err  error
	stop func()
}

func chromium(t testing.TB) context.Context {
	t.Helper()
	path := findChromium(t)
	sharedBrowser.once.Do(func() {
		options := append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.ExecPath(path),
			chromedp.DisableGPU,
			chromedp.IgnoreCertErrors, // A test makes its own certificate.
			chromedp.Flag("disable-quic", true),
			chromedp.Flag("disable-component-update", true),
			chromedp.Flag("in-process-gpu", true),
			// Each of these would start a renderer for every window.
			chromedp.Flag("disable-features",
				"SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,Translate"))
		if os.Geteuid() == 0 {
			options = append(options, chromedp.NoSandbox)
		}
		var allocator context.Context
		allocator, sharedBrowser.stop = chromedp.NewExecAllocator(context.Background(), options...)
		sharedBrowser.ctx, _ = chromedp.NewContext(allocator)
		sharedBrowser.err = chromedp.Do(sharedBrowser.ctx)
	})
	must(t, sharedBrowser.err)
	return sharedBrowser.ctx
}

func closeChromium() {
	if sharedBrowser.stop != nil {
		sharedBrowser.stop()
	}
}
