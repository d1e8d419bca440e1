package train

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2/maybe"

	"quarrel/internal/bot"
	"quarrel/internal/fault"
	"quarrel/internal/lab/match"
)

// The files of a learning's folder.
const (
	lockFile     = ".lock" // A backup skips files of this name.
	selfPlayFile = "self-play.jsonl"
	gateFile     = "gate.jsonl"
	stateFile    = "state.json"
)

const learningFormat = 1

// learningHeader is all that decides the games of self-play. It leaves out the time, so that a run can be given more.
type learningHeader struct {
	Format int    `json:"quarrelLearning"`
	Rules  string `json:"ruleText"`
	Bot    string `json:"botInFull"`
	Seed   uint64 `json:"seed"`
}

// state is how far a learning has come.
type state struct {
	Spent time.Duration `json:"spent"`
	Games int           `json:"games,omitempty"` // of self-play, once that is over
	// Fitted is the weights that the gating match tests, once the self-play is over. A fit by another release or
	// processor might give others.
	Fitted    string `json:"fitted,omitempty"`
	Positions int    `json:"positions,omitempty"`
}

// folder is what a learning keeps while it runs.
type folder struct {
	path     string
	lock     *flock.Flock
	selfPlay *match.Checkpoint
	state    state
	// since is when state.Spent was last brought up to date. It is zero until the clock starts.
	since time.Time
}

func (l *Learning) openFolder() (*folder, error) {
	if err := os.Mkdir(l.Folder, 0o777); err != nil && !errors.Is(err, os.ErrExist) {
		return nil, fault.Storage.Wrap(err)
	}
	f := &folder{path: l.Folder, lock: flock.New(filepath.Join(l.Folder, lockFile))}
	locked, err := f.lock.TryLock()
	if err != nil {
		return nil, fault.Storage.Wrap(err)
	}
	if !locked {
		return nil, fault.Busy.Errorf("a training is already running in %s", l.Folder)
	}
	wanted := learningHeader{Format: learningFormat, Rules: l.Rules.Text(), Bot: l.Engine.InFull(), Seed: l.Seed}
	f.selfPlay, err = match.OpenCheckpoint(f.file(selfPlayFile), wanted, func(line []byte) error {
		var found learningHeader
		_ = json.Unmarshal(line, &found) // A damaged header differs.
		found.Bot = bot.Complete(l.Rules.Game(), found.Bot)
		if found != wanted {
			return fault.Invalid.Errorf("this is a training with other rules, nodes or seed: "+
				"repeat its command, name another file, or delete the folder %s", l.Folder)
		}
		return nil
	})
	if err == nil {
		err = f.readState()
	}
	if err != nil {
		return nil, errors.Join(err, f.close())
	}
	return f, nil
}

func (f *folder) file(name string) string { return filepath.Join(f.path, name) }

func (f *folder) readState() error {
	text, err := os.ReadFile(f.file(stateFile))
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fault.Storage.Wrap(err)
	}
	if err := json.Unmarshal(text, &f.state); err != nil {
		return fault.Invalid.Errorf("%s is damaged: %w", f.file(stateFile), err)
	}
	return nil
}

func (f *folder) startClock() {
	if f.since.IsZero() {
		f.since = time.Now()
	}
}

// spent is the time of this run and of those before it.
func (f *folder) spent() time.Duration {
	if f.since.IsZero() {
		return f.state.Spent
	}
	return f.state.Spent + time.Since(f.since)
}

func (f *folder) saveNowAndThen() error {
	if f.since.IsZero() || time.Since(f.since) < time.Second {
		return nil
	}
	return f.save()
}

func (f *folder) save() error {
	f.state.Spent, f.since = f.spent(), time.Now()
	text, err := json.Marshal(f.state)
	if err != nil {
		return err
	}
	return fault.Storage.Wrap(maybe.WriteFile(f.file(stateFile), text, 0o666))
}

func (f *folder) close() (err error) {
	if f.selfPlay != nil {
		err = f.selfPlay.Close()
	}
	return errors.Join(err, f.lock.Close())
}

// Forget deletes what the learning has kept, once its weights are safe.
func (l *Learning) Forget() {
	// What cannot be deleted does no harm, and a folder with other files stays.
	for _, name := range []string{selfPlayFile, gateFile, stateFile, lockFile, ""} {
		_ = os.Remove(filepath.Join(l.Folder, name))
	}
}
