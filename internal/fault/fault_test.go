package fault_test

import (
	"errors"
	"fmt"
	"io"
	"testing"

	"quarrel/internal/fault"
)

func TestAKindSurvivesWrapping(t *testing.T) {
	err := fmt.Errorf("move 3: %w", fault.IllegalMove.Wrap(io.EOF))
	if fault.KindOf(err) != fault.IllegalMove || fault.Cause(err) != "EOF" || !errors.Is(err, io.EOF) {
		t.Errorf("%v has kind %s and cause %q", err, fault.KindOf(err), fault.Cause(err))
	}
	if kind := fault.KindOf(fault.Storage.Wrap(err)); kind != fault.Storage {
		t.Errorf("the kind given last must count, not %s", kind)
	}
}

func TestAnUnmarkedErrorIsOurs(t *testing.T) {
	if kind := fault.KindOf(io.EOF); kind != fault.Internal {
		t.Error(kind)
	}
	if err := fault.Invalid.Wrap(nil); err != nil {
		t.Error(err)
	}
}
