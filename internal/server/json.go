package server

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"strings"
	"time"

	"quarrel/internal/lab/study"
	"quarrel/internal/play/live"
	"quarrel/internal/store"
)

// Sizes in bytes of the largest requests.
const (
	MaxBody      = 4 << 20 // which holds the largest record
	MaxGuestBody = 4 << 10
	MaxImport    = 1 << 30
)

// ErrorBody is the body of every error.
type ErrorBody struct {
	Error string `json:"error"`
}

var errMalformed = errors.New("malformed request")

func statusOf(err error) int {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return http.StatusRequestEntityTooLarge
	}
	_, ofDisk := errors.AsType[*fs.PathError](err)
	switch {
	case errors.Is(err, errMalformed):
		return http.StatusBadRequest
	case errors.Is(err, store.ErrNotFound), errors.Is(err, study.ErrNotFound):
		return http.StatusNotFound
	case errors.Is(err, live.ErrForbidden):
		return http.StatusForbidden
	case errors.Is(err, store.ErrStorage), ofDisk:
		return http.StatusInsufficientStorage
	case errors.Is(err, live.ErrStale), errors.Is(err, store.ErrConflict):
		return http.StatusConflict
	case errors.Is(err, live.ErrBusy), errors.Is(err, study.ErrBusy):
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
	writeJSON(w, status, ErrorBody{Error: err.Error()})
}

func refuse(w http.ResponseWriter, err error) { writeError(w, statusOf(err), err) }

// answer turns a function into a route that answers in JSON.
func answer(route func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := route(r)
		if err != nil {
			refuse(w, err)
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
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return fmt.Errorf("%w: the limit is %d KB", err, tooLarge.Limit>>10)
	} else if err != nil {
		return err
	}
	_ = control.SetReadDeadline(time.Time{})
	decoder := json.NewDecoder(strings.NewReader(strings.TrimPrefix(string(data), "\ufeff")))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(body)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%w: %s cannot be this JSON %.40s", errMalformed, cmp.Or(wrong.Field, "the body"), wrong.Value)
	} else if errors.Is(err, io.EOF) {
		return fmt.Errorf("%w: it needs a JSON body", errMalformed)
	} else if err != nil {
		return fmt.Errorf("%w: %.200s", errMalformed, err.Error())
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return fmt.Errorf("%w: more follows its JSON", errMalformed)
	}
	return nil
}
