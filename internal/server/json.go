package server

import (
	"bytes"
	"cmp"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strings"
	"time"

	"quarrel/internal/fault"
	"quarrel/internal/play/live/gameplay"
)

// Sizes in bytes of the largest requests.
const (
	MaxBody      = 4 << 20 // which holds the largest record
	MaxGuestBody = 4 << 10
	MaxImport    = 1 << 30
)

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = encode(w, body) // It fails only if the client has gone.
}

func encode(w io.Writer, body any) error {
	if changes, ok := body.(gameplay.Changes); ok {
		return changes.WriteJSON(w)
	}
	return json.NewEncoder(w).Encode(body)
}

func reply(w http.ResponseWriter, r *http.Request, body any, err error) {
	if err != nil {
		refuse(w, r, err)
		return
	}
	writeJSON(w, http.StatusOK, body)
}

// answer turns a function into a route that answers in JSON.
func answer(route func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := route(r)
		reply(w, r, body, err)
	}
}

// receive is answer for a route that takes a JSON body.
func receive[Body any](route func(*http.Request, Body) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var body Body
		if err := decode(w, r, &body); err != nil {
			refuse(w, r, err)
			return
		}
		result, err := route(r, body)
		reply(w, r, result, err)
	}
}

func readBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	// A deadline for this body alone: one on the server would also end long answers. Not every writer has one.
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(requestTimeout))
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxBody))
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, fault.TooLarge.Errorf("%w: the limit is %d KB", err, tooLarge.Limit>>10)
	}
	if err != nil {
		return nil, fault.Invalid.Wrap(err)
	}
	_ = control.SetReadDeadline(time.Time{})
	return data, nil
}

func decode(w http.ResponseWriter, r *http.Request, body any) error {
	data, err := readBody(w, r)
	if err != nil {
		return err
	}
	// PowerShell and Notepad begin their files with a byte order mark.
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(body)
	wrongType, isWrongType := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case isWrongType:
		return malformed("%s", describeWrongType(wrongType))
	case errors.Is(err, io.EOF):
		return malformed("it needs a JSON body")
	case err != nil:
		return malformed("%.200s", strings.TrimPrefix(err.Error(), "json: "))
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return malformed("more follows its JSON")
	}
	return nil
}

// describeWrongType says what a key must hold. It names no Go type, since the page may show the message.
func describeWrongType(wrong *json.UnmarshalTypeError) string {
	// The path also has the names of embedded structs, which are not in the JSON.
	key := cmp.Or(wrong.Field[strings.LastIndex(wrong.Field, ".")+1:], "the body")
	number, isNumber := strings.CutPrefix(wrong.Value, "number ")
	zero := reflect.Zero(wrong.Type)
	isWhole := zero.CanInt() || zero.CanUint()
	isText := reflect.PointerTo(wrong.Type).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
	switch {
	case isText || zero.Kind() == reflect.String:
		return key + " must be text"
	case isWhole && isNumber && strings.Contains(number, "."):
		return fmt.Sprintf("%s must be a whole number, not %.40s", key, number)
	case isNumber:
		return fmt.Sprintf("%s cannot be %.40s", key, number)
	case isWhole:
		return key + " must be a whole number"
	case zero.CanFloat():
		return key + " must be a number"
	case zero.Kind() == reflect.Bool:
		return key + " must be true or false"
	case zero.Kind() == reflect.Slice || zero.Kind() == reflect.Array:
		return key + " must be a list"
	}
	return key + " must have keys and values"
}

// lineWriter answers with lines of JSON, each of which is sent at once.
type lineWriter struct {
	w     http.ResponseWriter
	begun bool
}

func (l *lineWriter) send(line any) {
	l.begun = true
	l.w.Header().Set("Content-Type", "application/x-ndjson")
	// A client that does not read must not hold a core. A failed write ends the request's context.
	control := http.NewResponseController(l.w)
	_ = control.SetWriteDeadline(time.Now().Add(requestTimeout))
	_ = json.NewEncoder(l.w).Encode(line)
	_ = control.Flush()
	_ = control.SetWriteDeadline(time.Time{})
}

// fail refuses the request, or if the status has been sent, ends the answer with an ErrorBody.
func (l *lineWriter) fail(r *http.Request, err error) {
	if l.begun {
		l.send(describe(r, err))
		return
	}
	refuse(l.w, r, err)
}
