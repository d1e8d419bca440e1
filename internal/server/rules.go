package server

import (
	"errors"
	"io"
	"net/http"
	"strings"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/game/rulefile"
	"quarrel/internal/lab/forcedwin"
	"quarrel/internal/lab/report"
	"quarrel/internal/store"
	"quarrel/internal/text/textfile"
)

// CheckedRules is the result of checking a rule file. It has either a fault with its line, or all the other fields.
type CheckedRules struct {
	Fault   *metrics.Remark `json:"fault,omitempty"`
	Line    int             `json:"line,omitempty"` // of the fault
	Text    string          `json:"text,omitempty"` // in its standard form
	Base    string          `json:"base,omitempty"` // the name of the built-in set that it builds on
	Preview *Preview        `json:"preview,omitempty"`
	metrics.Inspection
}

// SaveRulesCommand saves a rule file under the name that it gives itself.
type SaveRulesCommand struct {
	Text     string `json:"text"`
	Replaces string `json:"replaces,omitempty"` // the name of a saved one
	// ReplacesText is the text that the sender last saw of that one. If it has another now, nothing is saved.
	ReplacesText string `json:"replacesText,omitempty"`
	Restorable   bool   `json:"restorable,omitempty"` // keeps that one among the deleted things
	Origin       string `json:"origin,omitempty"`     // the name of the rule set from which this one was made
}

// listRules gives the built-in sets in full, and then the saved ones.
func (h Host) listRules(r *http.Request) (any, error) {
	saved, err := h.Library.Store.RuleSets(r.Context())
	if err != nil {
		return nil, err
	}
	list := RuleSetList{Saved: []store.RuleSet{}}
	for _, g := range h.Library.Games {
		for _, set := range saved {
			if set.Game == g.ID() {
				list.Saved = append(list.Saved, set)
			}
		}
		for _, id := range game.BuiltInIDs(g) {
			rules, err := game.BuiltInRules(g, id)
			if err != nil {
				return nil, err
			}
			list.BuiltIn = append(list.BuiltIn, store.RuleSet{Game: g.ID(), Name: rules.Name(), Text: rules.Text()})
		}
	}
	return list, nil
}

// RuleSetList is every rule set that the lab can start from.
type RuleSetList struct {
	BuiltIn []store.RuleSet `json:"builtIn"`
	Saved   []store.RuleSet `json:"saved"`
}

// checkRules takes the bytes of a file, in any encoding.
func (h Host) checkRules(r *http.Request) (any, error) {
	// UTF-16 takes two bytes a character. Reading a little past that lets the parser see that a file is too large.
	data, err := io.ReadAll(io.LimitReader(r.Body, 2*rulefile.MaxSize+4))
	if err != nil {
		return nil, fault.Invalid.Wrap(err)
	}
	text, err := textfile.Decode(data)
	var rules game.Rules
	if err == nil {
		rules, err = h.Library.Games.ParseRules(text)
	}
	if wrong, ok := errors.AsType[*rulefile.Error](err); ok {
		return CheckedRules{Fault: &metrics.Remark{Key: wrong.Key, Text: wrong.Cause}, Line: wrong.Line}, nil
	}
	if err != nil {
		return nil, err
	}
	return CheckedRules{
		Text:       rules.Text(),
		Base:       baseName(rules.Game(), text),
		Preview:    new(previewOf(rules.Start(), 0)),
		Inspection: metrics.For(rules).Inspect(),
	}, nil
}

// baseName returns "" for a file that names no base.
func baseName(g game.Game, text string) string {
	file, err := rulefile.Parse(text)
	if err != nil {
		return ""
	}
	base := game.BaseRules(g, file)
	if base == nil {
		return ""
	}
	return base.Name()
}

// RuleTextCommand asks something about a rule file.
type RuleTextCommand struct {
	Text string `json:"text"`
}

// ForcedWin is a win that a player can force in the first few plies. It is empty if none was found.
type ForcedWin struct {
	Warning string   `json:"warning,omitempty"`
	Moves   []string `json:"moves,omitempty"`
}

// findForcedWin is apart from checkRules because it waits for a core, and the editor needs the check at once.
func (h Host) findForcedWin(r *http.Request, c RuleTextCommand) (any, error) {
	rules, err := h.Library.Games.ParseRules(c.Text)
	if err != nil {
		return nil, err
	}
	if err := h.checkEngine(r.Context(), rules.Start()); err != nil {
		return nil, err
	}
	win, err := forcedwin.Find(r.Context(), h.Pool, rules)
	if win == nil {
		return ForcedWin{}, err
	}
	return ForcedWin{Warning: win.String(), Moves: win.Moves}, nil
}

// RuleSheet is a rule set to print.
type RuleSheet struct {
	report.Sheet
	HTML string `json:"html"` // all of it as one file
}

func (h Host) writeSheet(_ *http.Request, c RuleTextCommand) (any, error) {
	rules, err := h.Library.Games.ParseRules(c.Text)
	if err != nil {
		return nil, err
	}
	var sheet strings.Builder
	err = h.Report.WriteSheet(&sheet, rules)
	return RuleSheet{Sheet: report.SheetOf(rules), HTML: sheet.String()}, err
}

func (h Host) saveRules(r *http.Request, c SaveRulesCommand) (any, error) {
	rules, err := h.Library.Games.ParseRules(c.Text)
	if err != nil {
		return nil, err
	}
	if _, err := game.BuiltInRules(rules.Game(), rules.Name()); err == nil {
		return nil, fault.Invalid.Errorf("%s is the name of a built-in rule set: choose another", rules.Name())
	}
	set := store.RuleSet{Game: rules.Game().ID(), Name: rules.Name(), Text: rules.Text(), Origin: c.Origin}
	former := store.Replaced{Name: c.Replaces, Text: c.ReplacesText, Restorable: c.Restorable}
	return set, h.Library.Store.SaveRuleSet(r.Context(), set, former)
}

func (h Host) deleteRules(r *http.Request) (any, error) {
	query := r.URL.Query()
	stamp, err := h.Library.Store.DeleteRuleSet(r.Context(), query.Get("game"), query.Get("name"))
	return RestoreCommand{Kind: DeletedRules, Stamp: stamp}, err
}
