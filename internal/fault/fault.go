// Package fault gives errors a kind, so that a caller can tell a refusal from a bug without reading the message.
package fault

import (
	"errors"
	"fmt"
)

// Kind is the cause of an error. Its text is the code in an HTTP answer.
type Kind string

// The kinds. An error that was given none is Internal.
const (
	Internal    Kind = "internal"     // a bug in Quarrel
	Malformed   Kind = "malformed"    // a request that cannot be parsed
	Invalid     Kind = "invalid"      // a value or a command that is refused
	IllegalMove Kind = "illegal_move" // a move that the rules forbid
	BadPosition Kind = "bad_position" // a position that cannot be set up
	NotFound    Kind = "not_found"
	NoSession   Kind = "no_session" // a request to a site, from someone who is not even its guest
	Forbidden   Kind = "forbidden"
	Conflict    Kind = "conflict" // a command that was meant for an earlier state
	TooLarge    Kind = "too_large"
	Busy        Kind = "busy"    // it may succeed later
	Storage     Kind = "storage" // a failure of the disk or the database
)

// Values lists the kinds.
func (Kind) Values() []string {
	return []string{
		string(Internal), string(Malformed), string(Invalid), string(IllegalMove), string(BadPosition),
		string(NotFound), string(Forbidden), string(Conflict), string(TooLarge), string(Busy), string(Storage),
		string(NoSession),
	}
}

// Error is an error that knows its kind.
type Error interface {
	error
	Kind() Kind
}

type marked struct {
	error
	kind Kind
}

func (m *marked) Kind() Kind    { return m.kind }
func (m *marked) Unwrap() error { return m.error }

// Errorf is fmt.Errorf for an error of this kind.
func (k Kind) Errorf(format string, args ...any) error {
	return &marked{fmt.Errorf(format, args...), k}
}

// Wrap gives an error this kind, in place of any that it had. It keeps the message, and returns nil for nil.
func (k Kind) Wrap(err error) error {
	if err == nil {
		return nil
	}
	return &marked{err, k}
}

// KindOf returns the kind that an error was given last.
func KindOf(err error) Kind {
	if known, ok := errors.AsType[Error](err); ok {
		return known.Kind()
	}
	return Internal
}

// Cause returns an error's message as it was when it got its kind, without the places that callers have put before it.
func Cause(err error) string {
	if known, ok := errors.AsType[Error](err); ok {
		return known.Error()
	}
	return err.Error()
}
