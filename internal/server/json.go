package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"quarrel/internal/table"
)

// MaxBody is the size in bytes of the largest request.
const MaxBody = 64 << 10

// Failure is the body of every error.
type Failure struct {
	Error string `json:"error"`
}

var errMalformed = errors.New("malformed request")

func statusOf(err error) int {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return http.StatusRequestEntityTooLarge
	}
	switch {
	case errors.Is(err, errMalformed):
		return http.StatusBadRequest
	case errors.Is(err, table.ErrNotFound):
		return http.StatusNotFound
	case errors.Is(err, table.ErrStale):
		return http.StatusConflict
	case errors.Is(err, table.ErrFull):
		return http.StatusTooManyRequests
	default:
		return http.StatusUnprocessableEntity
	}
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // It fails only if the client has gone.
}

func writeError(w http.ResponseWriter, status int, err error) {
	writeJSON(w, status, Failure{Error: err.Error()})
}

// answer turns a function into a route that answers in JSON.
func answer(route func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := route(r)
		if err != nil {
			writeError(w, statusOf(err), err)
			return
		}
		writeJSON(w, http.StatusOK, body)
	}
}

// receive is answer for a route that takes a JSON body.
func receive[Body any](route func(*http.Request, Body) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		answer(func(r *http.Request) (any, error) {
			var body Body
			if err := decode(w, r, &body); err != nil {
				return nil, err
			}
			return route(r, body)
		})(w, r)
	}
}

func decode(w http.ResponseWriter, r *http.Request, body any) error {
	// A deadline for this body alone: one on the server would also end long answers. Not every writer has one.
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(requestTimeout))
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxBody))
	if err != nil {
		return fmt.Errorf("cannot read a body of up to %d KB: %w", MaxBody>>10, err)
	}
	_ = control.SetReadDeadline(time.Time{})
	decoder := json.NewDecoder(strings.NewReader(strings.TrimPrefix(string(data), "\ufeff")))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(body); err != nil {
		return fmt.Errorf("%w: %w", errMalformed, err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return fmt.Errorf("%w: more follows its JSON", errMalformed)
	}
	return nil
}
