//go:build unix && !darwin

package cli

import (
	"errors"
	"os/exec"
	"syscall"
)

// runBrowser shows a page, and may not return until the browser ends, since here it is often the opener's child.
//
// The browser must outlive Quarrel. It gets a session of its own, which the terminal's Ctrl-C does not reach, and its
// output goes to the null device, since a pipe would break. The library that the other systems use can do neither.
func runBrowser(url string) (err error) {
	for _, opener := range []string{"xdg-open", "x-www-browser", "www-browser"} {
		cmd := exec.Command(opener, url)
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		err = cmd.Run()
		if !errors.Is(err, exec.ErrNotFound) {
			break
		}
	}
	return err
}
