package server

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"runtime/debug"

	"quarrel/internal/fault"
)

// ErrorBody is the body of every error.
type ErrorBody struct {
	Error string     `json:"error"`
	Code  fault.Kind `json:"code"`
	// Cause is the end of the message, without the place that precedes it. It is absent if the message names none.
	Cause string `json:"cause,omitempty"`
}

var statuses = map[fault.Kind]int{
	fault.Malformed:   http.StatusBadRequest,
	fault.NoSession:   http.StatusUnauthorized,
	fault.Forbidden:   http.StatusForbidden,
	fault.NotFound:    http.StatusNotFound,
	fault.Conflict:    http.StatusConflict,
	fault.TooLarge:    http.StatusRequestEntityTooLarge,
	fault.Invalid:     http.StatusUnprocessableEntity,
	fault.IllegalMove: http.StatusUnprocessableEntity,
	fault.BadPosition: http.StatusUnprocessableEntity,
	fault.Busy:        http.StatusTooManyRequests,
	fault.Internal:    http.StatusInternalServerError,
	fault.Storage:     http.StatusInsufficientStorage,
}

// guestMessages replace those that could name the host's folders.
var guestMessages = map[fault.Kind]string{
	fault.Storage:  "the host's storage has failed",
	fault.Internal: "the host's Quarrel has a fault",
}

func malformed(format string, args ...any) error {
	return fault.Malformed.Errorf("malformed request: "+format, args...)
}

// kindOf also knows the errors of the standard library.
func kindOf(r *http.Request, err error) fault.Kind {
	kind := fault.KindOf(err)
	_, ofDisk := errors.AsType[*fs.PathError](err)
	interrupted := errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
	switch {
	case kind != fault.Internal:
		return kind
	case ofDisk:
		return fault.Storage
	case interrupted && r.Context().Err() != nil:
		// Either the sender has left, or the server is stopping.
		return fault.Busy
	}
	return fault.Internal
}

// describe words an error for the sender of a request, and logs it if it is a fault of ours.
func describe(r *http.Request, err error) ErrorBody {
	body := ErrorBody{Error: err.Error(), Code: kindOf(r, err)}
	if body.Code == fault.Internal {
		// The pattern, since the path may hold an invitation's code.
		slog.Error("a request failed", "route", r.Pattern, "error", err)
		body.Error = "Quarrel has a fault: " + body.Error
	} else if cause := fault.Cause(err); cause != body.Error {
		body.Cause = cause
	}
	if message, private := guestMessages[body.Code]; private && isFromGuest(r) {
		if body.Code == fault.Storage {
			slog.Error("the storage failed", "route", r.Pattern, "error", err)
		}
		return ErrorBody{Error: message, Code: body.Code}
	}
	return body
}

func refuse(w http.ResponseWriter, r *http.Request, err error) {
	body := describe(r, err)
	writeJSON(w, statuses[body.Code], body)
}

// recovering answers a route's panic with 500. Left to itself, net/http would only drop the connection.
func recovering(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer func() {
			switch value := recover(); value {
			case nil:
			case http.ErrAbortHandler:
				panic(value)
			default:
				slog.Error("a route crashed", "stack", string(debug.Stack()))
				refuse(w, r, fmt.Errorf("%v", value))
			}
		}()
		next.ServeHTTP(w, r)
	})
}
