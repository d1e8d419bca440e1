package match

import (
	"bufio"
	"errors"
	"io"
	"os"
	"strings"

	"quarrel/internal/fault"
	"quarrel/internal/game/pgn"
)

// appendOnly is a file for a match's games, from the first one on. It can destroy nothing: the games that it holds
// already must be the match's first ones, and are left as they are.
type appendOnly struct {
	out *os.File
	in  *os.File // nil if the file was empty
	// earlier reads what the file held when it was opened.
	earlier *bufio.Reader
}

func openAppendOnly(path string, resumed bool) (*appendOnly, error) {
	f := &appendOnly{earlier: bufio.NewReader(strings.NewReader(""))}
	info, err := os.Stat(path)
	hasContent := err == nil && info.Mode().IsRegular() && info.Size() > 0
	if hasContent && !resumed {
		return nil, fault.Invalid.Errorf("%s exists, and is left alone: name a new file", path)
	}
	f.out, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, fault.Storage.Wrap(err)
	}
	if !hasContent {
		return f, nil
	}
	f.in, err = os.Open(path)
	if err != nil {
		return nil, fault.Storage.Wrap(errors.Join(err, f.out.Close()))
	}
	f.earlier = bufio.NewReaderSize(io.LimitReader(f.in, info.Size()), pgn.MaxSize)
	return f, nil
}

func (f *appendOnly) write(text string) error {
	_, err := f.out.WriteString(text)
	return fault.Storage.Wrap(err)
}

func (f *appendOnly) atEnd() bool {
	_, err := f.earlier.Peek(1)
	return errors.Is(err, io.EOF)
}

// finish refuses a file that goes on after the match's last game.
func (f *appendOnly) finish() error {
	if !f.atEnd() {
		return f.refuse()
	}
	return nil
}

func (f *appendOnly) refuse() error {
	return fault.Invalid.Errorf("%s holds something other than this match's games, and is left alone: "+
		"name a new file, which will get all of them", f.out.Name())
}

// Close closes the file.
func (f *appendOnly) Close() error {
	if f.in != nil {
		_ = f.in.Close() // It was only read.
	}
	return fault.Storage.Wrap(f.out.Close())
}
