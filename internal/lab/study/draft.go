package study

import (
	"bufio"
	"cmp"
	"errors"
	"os"

	"github.com/rogpeppe/go-internal/robustio"

	"quarrel/internal/fault"
)

// draft is a file that replaces another once it is whole, so that neither a reader nor a kill finds a part of one.
// renameio would not do: on Windows it writes in place. A draft's name is fixed, so that the next run reuses what a
// killed one left, and so only the holder of the study's lock may write one.
type draft struct {
	*bufio.Writer
	file   *os.File
	target string
}

const (
	draftSuffix = ".new"
	draftBuffer = 64 << 10
)

func newDraft(target string) (draft, error) {
	file, err := os.Create(target + draftSuffix)
	if err != nil {
		return draft{}, fault.Storage.Wrap(err)
	}
	return draft{Writer: bufio.NewWriterSize(file, draftBuffer), file: file, target: target}, nil
}

// finish puts the draft on the disk. It also reports any earlier write that failed.
func (d draft) finish() error {
	return fault.Storage.Wrap(errors.Join(cmp.Or(d.Flush(), d.file.Sync()), d.file.Close()))
}

// moveTo gives a finished draft a name. Windows refuses to replace a file that is open, and robustio tries again for
// two seconds, which outlasts a virus scanner or a request for the file.
func (d draft) moveTo(path string) error {
	return fault.Storage.Wrap(robustio.Rename(d.file.Name(), path))
}

// discard removes the draft, unless it has been moved. One that stays does no harm.
func (d draft) discard() {
	_ = d.file.Close()
	_ = os.Remove(d.file.Name())
}

// replaceFile writes a file by way of a draft.
func replaceFile(path string, data []byte) error {
	d, err := newDraft(path)
	if err != nil {
		return err
	}
	defer d.discard()
	_, _ = d.Write(data)
	if err := d.finish(); err != nil {
		return err
	}
	return d.moveTo(path)
}
