package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"quarrel/internal/text/terminal"
)

const (
	redrawGap = 200 * time.Millisecond
	// logGap is the time between two reports on workers, where there is no terminal to draw on.
	logGap = time.Minute
)

// progress is a bar on standard error, with rows below it and messages above it. Only a terminal shows the bar.
type progress struct {
	out      io.Writer
	terminal *os.File // nil if out is none

	mu        sync.Mutex
	bar       *progressbar.ProgressBar
	done      int
	described time.Time
	rows      func() []string
	closed    bool
}

// unknownTotal stands for the length of a run that may end at any game.
const unknownTotal = -1

func newProgress(out io.Writer, total int) *progress {
	// The bar only makes its text. draw prints it, with the rows.
	bar := progressbar.NewOptions(total,
		progressbar.OptionSetWriter(io.Discard),
		progressbar.OptionShowCount(),
		progressbar.OptionSetWidth(20),
		progressbar.OptionSetSpinnerChangeInterval(0),
	)
	// It moves the cursor by escapes of its own, and makes each line safe itself.
	out = terminal.Unguarded(out)
	return &progress{out: out, terminal: terminalOf(out), bar: bar}
}

// set moves the bar. It calls describe only when a new description is due, since that may take long.
func (p *progress) set(done int, describe func() string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done = done
	if p.terminal != nil && time.Since(p.described) > redrawGap {
		p.described = time.Now()
		p.bar.Describe(describe())
		p.draw()
	}
}

// say prints a line that stays.
func (p *progress) say(line string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
	fmt.Fprintln(p.out, printable(line))
	p.draw()
}

// follow keeps rows up to date, until the display is closed.
func (p *progress) follow(rows func() []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.rows = rows
	gap := logGap
	if p.terminal != nil {
		gap = time.Second
	}
	go func() {
		for range time.Tick(gap) {
			if !p.refresh() {
				return
			}
		}
	}()
}

func (p *progress) refresh() (open bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.draw()
	if p.terminal == nil && !p.closed {
		p.printRows()
	}
	return !p.closed
}

func (p *progress) printRows() {
	for _, row := range p.rows() {
		fmt.Fprintln(p.out, printable(row))
	}
}

// draw leaves the cursor at the start of the bar. It cuts the lines to fit the terminal, since the cursor could not
// be brought back past one that wraps.
func (p *progress) draw() {
	if p.terminal == nil || p.closed {
		return
	}
	_ = p.bar.Set(p.done) // It fails only past its total.
	lines := []string{p.bar.String()}
	if p.rows != nil {
		lines = append(lines, p.rows()...)
	}
	width, height, err := term.GetSize(int(p.terminal.Fd()))
	if err != nil || width == 0 {
		width, height = 80, 24
	}
	if room := max(height-2, 2); len(lines) > room {
		lines = append(lines[:room], fmt.Sprintf("  and %d more", len(lines)-room))
	}
	for i, line := range lines {
		lines[i] = fmt.Sprintf("%.*s", width-1, printable(line))
	}
	p.erase()
	fmt.Fprint(p.out, strings.Join(lines, "\n"), "\r", strings.Repeat(cursorUp, len(lines)-1))
}

const cursorUp, eraseBelow = "\x1b[A", "\x1b[J"

func (p *progress) erase() {
	if p.terminal != nil {
		fmt.Fprint(p.out, "\r", eraseBelow)
	}
}

// close takes the bar away, and leaves the rows as they stand.
func (p *progress) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return
	}
	p.closed = true
	p.erase()
	if p.rows != nil {
		p.printRows()
	}
}
