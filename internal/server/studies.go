package server

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"

	"quarrel/internal/fault"
	"quarrel/internal/lab/report"
	"quarrel/internal/lab/study"
)

// MaxStudyNodes is the largest budget that a request may give a study's bot.
const MaxStudyNodes = 1_000_000

// StudyCommand starts a study.
type StudyCommand struct {
	Game    string  `json:"game"`
	Rules   string  `json:"ruleText"`
	Against string  `json:"againstText,omitempty"`
	Sweep   string  `json:"sweep,omitempty"`
	Nodes   int     `json:"nodes,omitempty"` // for the engine, in place of the default
	Seed    *uint64 `json:"seed,omitempty"`
	Plain   bool    `json:"plain,omitempty"`
	Styles  bool    `json:"styles,omitempty"`
	// TrainSeconds has the engine learn the rules first.
	TrainSeconds int `json:"trainSeconds,omitempty"`
	study.Extent
}

// StudyState is a study with what it has found so far.
type StudyState struct {
	study.Entry
	Findings string         `json:"findings"` // HTML, in which all names are escaped
	Replays  []study.Replay `json:"replays,omitempty"`
	Boards   []study.Board  `json:"boards,omitempty"`
	// Answers are those of a search for better rules.
	Answers []Suggestion `json:"answers,omitempty"`
	// Outdated marks findings that an earlier release worked out. A visit has them rebuilt.
	Outdated bool `json:"outdated,omitempty"`
}

func (h Host) listStudies(*http.Request) (any, error) { return h.Studies.List(), nil }

func (h Host) startStudy(r *http.Request, c StudyCommand) (any, error) {
	if c.Nodes < 0 || c.Nodes > MaxStudyNodes {
		return nil, fault.Invalid.Errorf("the nodes must be from 1 to %d", MaxStudyNodes)
	}
	if err := h.checkStudied(r.Context(), c.Rules, c.Against); err != nil {
		return nil, err
	}
	design := study.Design{Game: c.Game, Rules: c.Rules, Against: c.Against, Sweep: c.Sweep, Plain: c.Plain}
	design.Styles = c.Styles
	if c.Nodes > 0 {
		design.Bot = fmt.Sprint("engine:nodes=", c.Nodes)
	}
	design.Seed = seedOrRandom(c.Seed)
	if c.TrainSeconds != 0 {
		return h.Studies.StartAfterTraining(design, c.Extent, c.TrainSeconds)
	}
	return h.Studies.Start(design, c.Extent)
}

func seedOrRandom(seed *uint64) uint64 {
	if seed == nil {
		return rand.Uint64N(1e9)
	}
	return *seed
}

func (h Host) showStudy(r *http.Request) (any, error) {
	entry, err := h.Studies.Visit(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	if entry.IsSearch() {
		return h.showSearch(entry)
	}
	summary, err := h.Studies.Summary(entry.ID)
	if errors.Is(err, study.ErrNotFound) {
		return StudyState{Entry: entry}, nil
	}
	if err != nil {
		return nil, err
	}
	var findings strings.Builder
	err = report.WriteFindings(&findings, summary)
	state := StudyState{Entry: entry, Findings: findings.String(), Replays: summary.Replays, Boards: summary.Boards}
	state.Outdated = summary.Outdated()
	return state, err
}

func (h Host) pauseStudy(r *http.Request) (any, error) { return h.Studies.Pause(r.PathValue("id")) }

func (h Host) resumeStudy(r *http.Request) (any, error) { return h.Studies.Resume(r.PathValue("id")) }

func (h Host) extendStudy(r *http.Request, extent study.Extent) (any, error) {
	return h.Studies.Extend(r.PathValue("id"), extent)
}

func (h Host) deleteStudy(r *http.Request) (any, error) {
	stamp, err := h.Studies.Delete(r.PathValue("id"))
	return RestoreCommand{Kind: DeletedStudy, Stamp: stamp}, err
}

func (h Host) downloadStudy(w http.ResponseWriter, r *http.Request) {
	path, err := h.Studies.File(r.Context(), r.PathValue("id"), r.PathValue("name"))
	if err != nil {
		refuse(w, r, err)
		return
	}
	w.Header().Set("Content-Disposition", "attachment")
	// A browser would otherwise keep an old file for a while, without asking whether the study has gone on.
	w.Header().Set("Cache-Control", "no-store")
	http.ServeFile(w, r, path)
}
