package server_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/play/library"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/server"
	"quarrel/internal/store"
)

func TestLibraryRoutes(t *testing.T) {
	c := newClient(t)
	played := c.open(`{"game":"quax","settings":{"size":3}}`)
	c.want("POST "+played+"/moves", `{"revision":0,"move":"b2"}`, 200, "")
	c.want("POST "+played+"/moves", `{"revision":1,"move":"swap"}`, 200, "")
	c.want("GET /api/export", "", 200, "[White \"Player 1\"]\n[Black \"Player 2\"]")

	imported := c.want("POST /api/import?game=war&rules=skirmish", "b1b4 {fly} *\nb1b7",
		200, `"faults":["game 2, line 2: move 1`)
	report := parse[library.Report](c, imported)
	record := "/api/library/" + report.FirstID
	text := string(c.want("GET "+record, "", 200, `"start":{"game":"war","rules":"skirmish"}`))
	edited := strings.Replace(text, `"comment":"fly"`, `"variations":[[{"move":"B1-B5"}]]`, 1)
	c.want("POST /api/pgn", edited, 200, `1. b1b4 (1. b1b5) *`)
	c.want("PUT "+record, strings.Replace(edited, "B5", "B7", 1), 422, "Bomber moves")
	c.want("PUT "+record, edited, 200, `"saves":1`)
	c.want("PUT "+record, text, 409, "changed elsewhere")
	c.want("PUT "+strings.Replace(played, "tables", "library", 1), text, 422, "save a copy")
	c.want("POST /api/library", `{"start":{"game":"war"},"tags":[{"name":"FEN","value":"x"}]}`,
		422, "cannot name a tag")
	c.want("GET /api/tables/"+report.FirstID, "", 404, "")

	c.want("GET /api/library?game=quax&result=none", "", 200, `"position":"3/1b1/3 2/2 w swapped"`)
	c.want("GET /api/library?search=skirmish&kind=people", "", 200, `"games":[]`)
	c.want("GET /api/library?count=true", "", 200, `"total":2`)
	c.want("GET /api/library?count=true&search=skirmish", "", 200, `"total":1`)
	c.want("GET /api/library?cursor=x", "", 422, "cursor")
	c.want("GET /api/export?kind=importd", "", 422, "did you mean")
	c.want("DELETE /api/library", "", 422, "all=true")
	c.want("DELETE /api/library?all=true&gmae=war", "", 422, "unknown parameter")
	deletion := parse[store.Deletion](c, c.want("DELETE /api/library?all=true", "", 200, `"games":2`))
	c.want("GET "+played, "", 404, "")
	c.want("POST /api/restore", fmt.Sprintf(`{"stamp":%d}`, deletion.Stamp), 200, "")
	c.want("POST "+played+"/moves", `{"revision":2,"move":"a1"}`, 200, "")
}

func TestARecordThatIsSentAgainWithItsKeyIsAddedOnce(t *testing.T) {
	c := newClient(t)
	const record = `{"start":{"game":"quax"},"moves":[{"move":"a1"}]}`
	add := func(key, record string) string {
		return parse[server.GameRecord](c, c.want("POST /api/library?key="+key, record, 200, "")).ID
	}
	first := add("one", record)
	if add("one", record) != first {
		t.Error("the record is added twice")
	}
	if add("two", record) == first || add("one", strings.Replace(record, "a1", "a2", 1)) == first {
		t.Error("another key or another record is taken for the first")
	}
	c.want("PUT /api/library/"+first, strings.Replace(record, "a1", "a3", 1), 200, "")
	if add("one", record) == first {
		t.Error("a game that has changed is taken for the record")
	}
	deleted := add("three", record)
	c.want("DELETE /api/library/"+deleted, "", 200, "")
	if add("three", record) == deleted {
		t.Error("a deleted game is taken for the record")
	}
}

func TestImportsTakeASizeAndCanBePreviewed(t *testing.T) {
	c := newClient(t)
	const wonOn3 = "a1 b1 a2 b2 a3"
	c.want("POST /api/import/preview", wonOn3, 200, `"size":11,"sizes":[3,4,`)
	c.want("POST /api/import/preview", wonOn3, 200, `"betterSize":3`)
	c.want("POST /api/import/preview?size=3", wonOn3+" *\nb2", 200, `"warnings":[],"more":true,"size":3`)
	c.want("POST /api/import/preview?size=3", wonOn3+" 1-0", 200, `"betterBySeat":true`)
	c.want("POST /api/import/preview?size=3&bySeat=true", wonOn3+" 1-0", 200, `"warnings":[]`)
	c.want("POST /api/import/preview", "m13", 200, `"betterSize":13`)
	c.want("POST /api/import/preview", "", 200, `"fault":"no game was found`)
	c.want("GET /api/library", "", 200, `"games":[]`)

	c.want("POST /api/import?size=2", wonOn3, 422, "size must be from 3")
	c.want("POST /api/import?size=big", wonOn3, 422, "whole number")
	c.want("POST /api/import?bySeat=maybe", wonOn3, 422, "true or false")
	c.want("POST /api/import?game=war&size=7", "e1e5", 422, "comes from its rules")
	c.want("POST /api/import?game=quax&rules=taylor&size=3", wonOn3+" 1-0", 200,
		`"doubted":1,"warnings":["game 1, line 1: the moves end with 1-0, but Black wins`)
	c.want("GET /api/export", "", 200, `\"Taylor\"|size = 3|`)
	c.want("GET /api/export?format=1", "", 200, `\"Taylor\"\nsize = 3\n`)
	c.want("GET /api/export?format=3", "", 422, "from 1 to 2")
}

func TestAnalysisRoutes(t *testing.T) {
	c := newClient(t)
	const board = `{"game":"quax","position":"1b1/1b1/w1w 2/2 b -","moves":["a3"]}`
	c.want("POST /api/judge", board, 200, `"why":"misses a move that joins top to bottom at once"`)
	c.want("POST /api/judge", `{"game":"quax"}`, 422, "no move")
	fresh := c.want("POST /api/review", board, 200, `"verdict":"blunder"`)
	cached := c.want("POST /api/review", board, 200, `"review"`)
	if len(cached) >= len(fresh) || !strings.HasSuffix(string(fresh), string(cached)) {
		t.Errorf("first %s, and then %s", fresh, cached)
	}
	c.want("POST /api/analysis", `{"game":"quax","position":"1b1/1b1/1b1 2/2 w -"}`, 422, "over")
}

func TestAGuestReachesOnlyItsGame(t *testing.T) {
	host := newClient(t)
	guest := client{t: t, handler: server.Guests(host.host.Tables, host.host.Library, "127.0.0.1")}
	own, other := host.open(`{"game":"quax","guest":0}`), host.open(`{"game":"war"}`)
	snapshot := parse[gameplay.Snapshot](host, host.want("GET "+own, "", 200, ""))
	invited := "/api/tables/" + snapshot.Invitation.Code

	guest.want("GET /join/any", "", 200, "<title>")
	guest.want("POST "+invited+"/moves", `{"revision":0,"move":"f6"}`, 403, "not yours")
	guest.want("POST "+invited+"/join", `{"name":"`+strings.Repeat("x", server.MaxGuestBody)+`"}`, 413, "4 KB")
	seat := parse[server.SeatToken](guest, guest.want("POST "+invited+"/join", `{}`, 200, ""))
	token := []string{"Authorization", "Bearer " + seat.Token}
	seen := guest.want("POST "+invited+"/moves", `{"revision":0,"move":"f6"}`, 200, `"seats":[0]`, token...)
	if strings.Contains(string(seen), snapshot.ID) {
		t.Error("the guest was told the table's ID")
	}
	guest.want("POST "+invited+"/moves", `{"revision":1,"move":"e5"}`, 403, "not yours", token...)
	guest.want("POST "+invited+"/resign", `{"revision":1,"seat":1}`, 403, "not yours", token...)
	guest.want("POST "+invited+"/diagram", `{"game":"quax"}`, 200, "frame")
	guest.want("POST "+invited+"/diagram", `{"game":"war"}`, 422, "only the diagrams")
	guest.want("GET "+invited+"/lessons", "", 200, "[]")
	guest.want("GET "+invited, "", 403, "host name", "Host", "rebound.example")
	guest.want("DELETE "+invited, "", 404, "", token...)
	for _, route := range []string{
		"GET /", "GET /library", "GET " + own, "GET " + other, "GET /api/tables", "POST /api/tables",
		"GET /api/games", "POST /api/preview", "POST /api/lessons",
		"GET " + invited + "/hints/1", "GET " + invited + "/ratings/1",
		"POST " + invited + "/free-seat", "POST " + invited + "/playback",
		"GET /api/library", "GET /api/library/" + snapshot.ID, "GET /api/export",
		"POST /api/import", "GET /api/standings",
		"POST /api/analysis", "POST /api/review", "POST /api/judge", "POST /api/guests",
	} {
		guest.want(route, "{}", 404, "", token...)
	}
}

func TestADatabaseOfFormat1OpensWhole(t *testing.T) {
	folder := t.TempDir()
	sample, err := os.ReadFile("testdata/format1.db")
	if err != nil || os.WriteFile(filepath.Join(folder, store.FileName), sample, 0o600) != nil {
		t.Fatal(err)
	}
	c := clientIn(t, folder)
	c.want("GET /api/export?kind=imported", "", 200, "swap $1 {of course} ({or else} 1... b2")
	c.want("GET /api/standings", "", 200, `"game":"war","levels":[{"won":0,"drawn":0,"lost":1}`)
	invited := parse[[]gameplay.Snapshot](c, c.want("GET /api/tables", "", 200, `"name":"Ann"`))[0]
	if invited.Clocks.LeftMS[0] != 300_000 || invited.Players[1].Name != "Bo" || len(invited.Steps) != 1 {
		t.Errorf("got %+v", invited)
	}
}

// BenchmarkLibraryPage answers requests for a page, with its thumbnails, from 100,000 games.
func BenchmarkLibraryPage(b *testing.B) {
	c := newClient(b)
	var samples [2]store.Game
	for i, g := range games {
		states := gametest.RandomGame(b, gametest.Standard(b, g), 1, 100)
		samples[i].SetMoves(states[len(states)-1])
	}
	for batch := range 100 {
		var stored []store.Game
		for i := range 1000 {
			g := samples[i%2]
			g.ID, g.Kind, g.Outcome, g.Score = store.NewID(), store.AgainstBot, game.Win(game.Black, ""), store.Won
			g.Opponent, g.Players = fmt.Sprint("level:", 1+batch%10), [2]string{"You", fmt.Sprint("Level ", 1+batch%10)}
			stored = append(stored, g)
		}
		if err := c.host.Library.Store.Add(b.Context(), stored...); err != nil {
			b.Fatal(err)
		}
	}
	_, deep, _ := c.host.Library.Store.List(b.Context(), store.Filter{}, "", 99_000)
	for name, path := range map[string]string{
		"first": "library", "deep": "library?cursor=" + deep,
		"filtered": "library?game=war&score=won&search=level+1",
		"no match": "library?game=war&search=level+nobody", "standings": "standings", "in progress": "tables",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				c.want("GET /api/"+path, "", 200, "")
			}
		})
	}
}
