package server

import (
	"context"
	"io"
	"net/http"
	"slices"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/game/pgn"
	"quarrel/internal/lab/study"
	"quarrel/internal/play/library"
	"quarrel/internal/play/site"
	"quarrel/internal/store"
)

// PlaytestEntry is a published rule set in a list.
type PlaytestEntry struct {
	ID        string `json:"id"`
	Game      string `json:"game"`
	Name      string `json:"name"`
	Version   int    `json:"version"`
	Designer  string `json:"designer"`
	CreatedMS int64  `json:"createdMs"`
}

// Playtest is a published rule set, as whoever has its link sees it.
type Playtest struct {
	PlaytestEntry
	Text string `json:"text"`
	// Changes and Boards say how it differs from the rule set that EarlierName names.
	EarlierName string        `json:"earlierName"`
	Changes     []string      `json:"changes"`
	Boards      []study.Board `json:"boards,omitempty"`
	// These are about the reader.
	Own    bool          `json:"own"`
	Played bool          `json:"played"`
	Answer *store.Answer `json:"answer,omitempty"`
}

// PlaytestFindings is what its designer sees of a playtest.
type PlaytestFindings struct {
	site.Findings
	// Bots has the figures of the designer's largest study of the same rules, and Study has its ID.
	Bots  *site.Figures `json:"bots,omitempty"`
	Study string        `json:"study,omitempty"`
}

func entryOf(p store.Playtest) PlaytestEntry {
	return PlaytestEntry{
		ID: p.ID, Game: p.Game, Name: p.Name, Version: p.Version, Designer: p.Designer,
		CreatedMS: p.Created.UnixMilli(),
	}
}

func (v visit) listPlaytests(r *http.Request) (any, error) {
	all, err := v.Library.Store.Playtests(r.Context())
	return append([]PlaytestEntry{}, game.Map(all, entryOf)...), err
}

func (v visit) publish(r *http.Request, p site.Publication) (any, error) {
	id, err := v.Site.Publish(r.Context(), v.visitor, p)
	if err != nil {
		return nil, err
	}
	published, err := v.Site.Store.Playtest(r.Context(), id)
	return entryOf(published), err
}

func (v visit) unpublish(r *http.Request) (any, error) {
	return struct{}{}, v.Library.Store.Unpublish(r.Context(), r.PathValue("id"))
}

func (v visit) showPlaytest(r *http.Request) (any, error) {
	p, err := v.Site.Store.Playtest(r.Context(), r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	shown := Playtest{PlaytestEntry: entryOf(p), Text: p.Text, Own: p.Owner == v.owner()}
	if err := v.addChanges(&shown, p); err != nil {
		return nil, err
	}
	if v.session == nil {
		return shown, nil
	}
	answers, err := v.Library.Store.Answers(r.Context(), p.ID)
	if err != nil {
		return nil, err
	}
	if len(answers) > 0 {
		shown.Answer = &answers[0]
	}
	shown.Played, err = v.Library.Store.HasPlayed(r.Context(), p.ID)
	return shown, err
}

func (v visit) addChanges(shown *Playtest, p store.Playtest) error {
	var both [2]game.Rules
	for i, text := range []string{p.Earlier, p.Text} {
		start, err := game.Ref{Game: p.Game, RuleText: text}.State(v.Library.Games)
		if err != nil {
			return err
		}
		both[i] = start.Rules()
	}
	comparison := metrics.For(both[1]).Compare(both[0])
	shown.EarlierName = both[0].Name()
	shown.Changes = append([]string{}, comparison.Changes...)
	if comparison.BoardDiffers {
		for _, rules := range both {
			shown.Boards = append(shown.Boards, study.BoardOf(rules.Name(), rules, comparison.Cells))
		}
	}
	return nil
}

func (v visit) answerPlaytest(r *http.Request, answer store.Answer) (any, error) {
	return struct{}{}, v.Site.Answer(r.Context(), v.visitor, r.PathValue("id"), answer)
}

// ownFindings returns those of the playtest that the path names, if the sender has published it.
func (v visit) ownFindings(r *http.Request) (store.Playtest, site.Findings, error) {
	p, err := v.Site.Store.Playtest(r.Context(), r.PathValue("id"))
	if err != nil {
		return p, site.Findings{}, err
	}
	if p.Owner != v.owner() {
		return p, site.Findings{}, fault.Forbidden.Errorf("only its designer sees what a playtest has found")
	}
	found, err := v.Site.FindingsOf(r.Context(), p.ID)
	return p, found, err
}

func (v visit) showFindings(r *http.Request) (any, error) {
	p, found, err := v.ownFindings(r)
	if err != nil {
		return nil, err
	}
	shown := PlaytestFindings{Findings: found}
	for _, entry := range v.Host.Studies.List() {
		rules, err := v.Library.Games.ParseRules(entry.Design.Rules)
		if err != nil || rules.Text() != p.Text || entry.IsSearch() || entry.Design.Sweep != "" {
			continue
		}
		summary, err := v.Host.Studies.Summary(entry.ID)
		if err == nil && summary.Games > 0 && (shown.Bots == nil || summary.Games > shown.Bots.Games) {
			shown.Study = entry.ID
			shown.Bots = &site.Figures{
				Games: summary.Games, FirstSeatScore: summary.FirstSeatScore, DrawRate: summary.DrawRate,
				Plies: &summary.Plies,
			}
		}
	}
	return shown, nil
}

// testGame returns a game of a playtest, which its players have agreed to show the designer.
func (v visit) testGame(ctx context.Context, id string) (pgn.Game, error) {
	record, _, err := library.Library{Games: v.Site.Games, Store: v.Site.Store}.Open(ctx, id)
	return record, err
}

func (v visit) showTestGame(r *http.Request) (any, error) {
	_, found, err := v.ownFindings(r)
	if err != nil {
		return nil, err
	}
	id := r.PathValue("game")
	if !slices.ContainsFunc(found.Games, func(g site.TestGame) bool { return g.ID == id }) {
		return nil, store.ErrNotFound
	}
	record, err := v.testGame(r.Context(), id)
	if err != nil {
		return nil, err
	}
	return game.RefOf(record.Final), nil
}

func (v visit) exportPlaytest(w http.ResponseWriter, r *http.Request) {
	file := &download{ResponseWriter: w, contentType: "text/csv; charset=utf-8", name: r.PathValue("name")}
	_, found, err := v.ownFindings(r)
	switch {
	case err != nil:
	case file.name == "games.csv":
		err = found.WriteGames(file)
	case file.name == "answers.csv":
		err = found.WriteAnswers(file)
	case file.name == "games.pgn":
		file.contentType = pgnType
		err = v.writeTestGames(r.Context(), file, found.Games)
	default:
		err = fault.NotFound.Errorf("a playtest has the files games.csv, games.pgn and answers.csv")
	}
	file.finish(r, err)
}

func (v visit) writeTestGames(ctx context.Context, out io.Writer, games []site.TestGame) error {
	for _, g := range games {
		record, err := v.testGame(ctx, g.ID)
		if err != nil {
			return err
		}
		record.Players = g.Players
		if err := record.Write(out); err != nil {
			return err
		}
	}
	return nil
}
