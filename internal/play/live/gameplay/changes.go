package gameplay

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net"
	"reflect"
	"strings"

	"quarrel/internal/game"
)

// Changes turns one snapshot into the next. Its size does not grow with the game.
type Changes struct {
	Set   map[string]any `json:"set"`   // new values for keys of the snapshot, other than its steps
	Unset []string       `json:"unset"` // optional keys that it no longer has
	// The steps are the first KeptSteps of the old ones, and then Steps.
	KeptSteps int         `json:"keptSteps"`
	Steps     []game.Step `json:"steps"`
}

// ChangesSince returns what a reader needs who holds an old snapshot, or with nil, who holds none.
func (s Snapshot) ChangesSince(old *Snapshot) Changes {
	if old == nil {
		return s.changes(nil, func(string, int) bool { return false })
	}
	before, after := reflect.ValueOf(*old), reflect.ValueOf(s)
	return s.changes(old.Steps, func(_ string, field int) bool {
		return reflect.DeepEqual(before.Field(field).Interface(), after.Field(field).Interface())
	})
}

// ChangesSinceSteps returns what a reader needs who holds some snapshot of the game, of which only the steps are known.
func (s Snapshot) ChangesSinceSteps(steps []game.Step) Changes {
	return s.changes(steps, func(key string, _ int) bool { return key == "rules" || key == "setup" })
}

// changes goes by the fields of Snapshot, so that a new one cannot be forgotten here.
func (s Snapshot) changes(oldSteps []game.Step, readerHas func(key string, field int) bool) Changes {
	kept := 0
	for kept < min(len(oldSteps), len(s.Steps)) && oldSteps[kept] == s.Steps[kept] {
		kept++
	}
	changes := Changes{Set: map[string]any{}, Unset: []string{}, KeptSteps: kept, Steps: s.Steps[kept:]}
	for field, value := range reflect.ValueOf(s).Fields() {
		key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case key == "steps" || readerHas(key, field.Index[0]):
		case options == "omitempty" && value.IsZero():
			changes.Unset = append(changes.Unset, key)
		default:
			changes.Set[key] = value.Interface()
		}
	}
	return changes
}

// WriteJSON writes the changes as a line of JSON. Most of them is the frame's view, which is JSON already. It is
// pasted in, since encoding/json would check and copy it for every watcher, at a sixth of a busy site's work.
func (c Changes) WriteJSON(w io.Writer) error {
	frame, _ := c.Set["frame"].(Frame)
	view, isEncoded := frame.View.(json.RawMessage)
	if !isEncoded {
		return json.NewEncoder(w).Encode(c)
	}
	// A user's text cannot look like this, since its quotes are escaped.
	gap := json.RawMessage(`{"pasted":0}`)
	frame.View = gap
	c.Set = maps.Clone(c.Set)
	c.Set["frame"] = frame
	rest, err := json.Marshal(c)
	if err != nil {
		return err
	}
	before, after, _ := bytes.Cut(rest, gap)
	parts := net.Buffers{before, view, after, []byte("\n")}
	_, err = parts.WriteTo(w)
	return err
}
