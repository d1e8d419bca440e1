package server_test

import (
	"database/sql"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/report"
	"quarrel/internal/lab/study"
	"quarrel/internal/play/library"
	"quarrel/internal/play/live"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/play/review"
	"quarrel/internal/server"
	"quarrel/internal/store/storetest"
	"quarrel/web"
)

type client struct {
	t       testing.TB
	handler http.Handler
	host    server.Host
}

var games = game.Catalog{war.Game{}, quax.Game{}}

func newClient(t testing.TB) client {
	t.Helper()
	return clientIn(t, t.TempDir())
}

func clientIn(t testing.TB, folder string) client {
	t.Helper()
	db := storetest.Open(t, folder)
	pool := bot.NewPool(2)
	studyFolder := filepath.Join(folder, "studies")
	page := report.Page{Assets: web.Bundle, Style: "dist/report.css", Script: "dist/report.js"}
	host := server.Host{
		Tables:   live.NewManager(games, bot.Roster{}, pool, db),
		Library:  library.Library{Games: games, Store: db},
		Pool:     pool,
		Analyzer: review.Analyzer{Pool: pool},
		Studies:  &study.Manager{Games: games, Folder: studyFolder, Executor: match.Pooled{Pool: pool}, Report: page},
	}
	host.Guests = &server.GuestListener{
		Addr: "127.0.0.1:0", Until: t.Context(), Store: db, Opened: func(string) {},
		Handler: func(listenHost string) http.Handler { return server.Guests(host.Tables, host.Library, listenHost) },
	}
	t.Cleanup(host.Tables.Close)
	t.Cleanup(host.Guests.Close)
	t.Cleanup(host.Studies.Close)
	return client{t, host.Handler("127.0.0.1"), host}
}

func parse[T any](c client, answer []byte) (value T) {
	c.t.Helper()
	if err := json.Unmarshal(answer, &value); err != nil {
		c.t.Fatal(err)
	}
	return value
}

// want sends "METHOD path", and checks the status and a phrase of the answer. Headers come in pairs.
func (c client) want(route, body string, status int, phrase string, headers ...string) []byte {
	c.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	url := "http://127.0.0.1:7827" + path
	request := httptest.NewRequestWithContext(c.t.Context(), method, url, strings.NewReader(body))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
		if headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	answer := httptest.NewRecorder()
	c.handler.ServeHTTP(answer, request)
	if answer.Code != status || !strings.Contains(answer.Body.String(), phrase) {
		c.t.Errorf("%s %.60s %v: got %d %.200s, want %d with %q",
			route, body, headers, answer.Code, answer.Body, status, phrase)
	}
	return answer.Body.Bytes()
}

func (c client) open(setup string) string {
	c.t.Helper()
	return "/api/tables/" + parse[gameplay.Snapshot](c, c.want("POST /api/tables", setup, 200, `"revision":0`)).ID
}

// execSQL changes a database behind the server's back.
func execSQL(t *testing.T, path, statement string) {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec(statement); err != nil {
		t.Fatal(err)
	}
}
