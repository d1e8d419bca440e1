package ugi

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"
)

const (
	// A program floods if it writes more than this without the answer that is awaited.
	maxOutput = 8 << 20
	quitGrace = 200 * time.Millisecond
)

var (
	errDied   = errors.New("ended unexpectedly")
	errSilent = errors.New("did not answer in time")
	errFlood  = errors.New("flooded its output")
)

// process is a running program, whose output is read line by line.
type process struct {
	cmd     *exec.Cmd
	log     func(direction, line string)
	toSend  chan string
	lines   chan string
	readErr error // set before lines is closed
	closing chan struct{}
}

// errorLog passes what a program writes to standard error on to the log, up to the size of a flood.
type errorLog struct {
	log     func(direction, line string)
	written int
	// last is its last line, which is where most languages say why a program has crashed.
	last string
}

func (e *errorLog) Write(data []byte) (int, error) {
	e.written += len(data)
	if e.written <= maxOutput {
		for line := range strings.Lines(string(data)) {
			e.log("!", strings.TrimRight(line, "\r\n"))
			e.last = cmp.Or(strings.TrimSpace(line), e.last)
		}
	}
	return len(data), nil
}

func startProcess(command []string, log func(direction, line string)) (*process, error) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stderr = &errorLog{log: log}
	cmd.WaitDelay = quitGrace
	isolate(cmd)
	in, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p := &process{
		cmd:     cmd,
		log:     log,
		toSend:  make(chan string, 16),
		lines:   make(chan string, 64),
		closing: make(chan struct{}),
	}
	go p.write(in)
	go p.read(out)
	return p, nil
}

// write has a goroutine of its own, since a program that does not read would block it.
func (p *process) write(in io.WriteCloser) {
	defer in.Close()
	for line := range p.toSend {
		_, _ = io.WriteString(in, line+"\n") // A program that has died is noticed by its output's end.
	}
}

func (p *process) read(out io.Reader) {
	defer close(p.lines)
	scanner := bufio.NewScanner(WithLineFeeds(out))
	scanner.Buffer(nil, MaxLine)
	for scanner.Scan() {
		select {
		case p.lines <- scanner.Text():
		case <-p.closing:
			return
		}
	}
	p.readErr = errDied
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		p.readErr = errFlood
	}
}

func (p *process) send(line string) {
	p.log("<", line)
	select {
	case p.toSend <- line:
	default: // It has stopped reading, so its answer will not come in time.
	}
}

// await waits for a line that starts with a word, and returns its other words. Earlier lines go to onOther.
func (p *process) await(ctx context.Context, word string, onOther func(words []string)) ([]string, error) {
	for output := 0; output <= maxOutput; {
		select {
		case <-ctx.Done():
			return nil, fmt.Errorf("%w, while %q was awaited", context.Cause(ctx), word)
		case line, open := <-p.lines:
			if !open {
				return nil, fmt.Errorf("%w before %q", p.readErr, word)
			}
			p.log(">", line)
			// Each line counts for a little more than its length, so that endless empty lines are a flood too.
			output += len(line) + 16
			words := strings.Fields(line)
			if len(words) == 0 {
				continue
			}
			if words[0] == word {
				return words[1:], nil
			}
			onOther(words)
		}
	}
	return nil, errFlood
}

// end asks the program to quit, and then kills it and whatever it has started.
func (p *process) end() {
	p.send("quit")
	close(p.toSend)
	grace, cancel := context.WithTimeout(context.Background(), quitGrace)
	defer cancel()
	_, _ = p.await(grace, "", func([]string) {}) // No line starts with "", so this waits for the output to end.
	close(p.closing)
	kill(p.cmd)
	_ = p.cmd.Wait() // explain reads the exit status later.
}

// explain adds the exit status and the last error message of a program that has died.
func (p *process) explain(err error) error {
	if !errors.Is(err, errDied) {
		return err
	}
	if status := p.cmd.ProcessState.ExitCode(); status > 0 {
		err = fmt.Errorf("%w, with status %d", err, status)
	}
	if last := p.cmd.Stderr.(*errorLog).last; last != "" {
		err = fmt.Errorf("%w, saying %.200q", err, last)
	}
	return err
}
