package workdir

import (
	"bufio"
	"cmp"
	"errors"
	"os"

	"github.com/rogpeppe/go-internal/robustio"

	"quarrel/internal/fault"
)

// Draft is a file that replaces another once it is whole, so that neither a reader nor a kill finds a part of one.
// renameio would not do: on Windows it writes in place. A draft's name is fixed, so that the next run reuses what a
// killed one left, and so only the holder of the folder's lock may write one.
type Draft struct {
	*bufio.Writer
	file   *os.File
	Target string
}

const (
	draftSuffix = ".new"
	draftBuffer = 64 << 10
)

// NewDraft begins the draft of a file.
func NewDraft(target string) (Draft, error) {
	file, err := os.Create(target + draftSuffix)
	if err != nil {
		return Draft{}, fault.Storage.Wrap(err)
	}
	return Draft{Writer: bufio.NewWriterSize(file, draftBuffer), file: file, Target: target}, nil
}

// Finish puts the draft on the disk. It also reports any earlier write that failed.
func (d Draft) Finish() error {
	return fault.Storage.Wrap(errors.Join(cmp.Or(d.Flush(), d.file.Sync()), d.file.Close()))
}

// MoveTo gives a finished draft a name. Windows refuses to replace a file that is open, and robustio tries again for
// two seconds, which outlasts a virus scanner or a request for the file.
func (d Draft) MoveTo(path string) error {
	return fault.Storage.Wrap(robustio.Rename(d.file.Name(), path))
}

// Discard removes the draft, unless it has been moved. One that stays does no harm.
func (d Draft) Discard() {
	_ = d.file.Close()
	_ = os.Remove(d.file.Name())
}

// Replace writes a file by way of a draft.
func Replace(path string, data []byte) error {
	d, err := NewDraft(path)
	if err != nil {
		return err
	}
	defer d.Discard()
	_, _ = d.Write(data)
	if err := d.Finish(); err != nil {
		return err
	}
	return d.MoveTo(path)
}
