//go:build !unix || darwin

package cli

import (
	"io"

	"github.com/pkg/browser"
)

// runBrowser asks the system to show a page. On Windows and macOS the browser is then no part of Quarrel's terminal.
func runBrowser(url string) error {
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	return browser.OpenURL(url)
}
