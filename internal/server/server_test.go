package server_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/study"
	"quarrel/internal/play/library"
	"quarrel/internal/play/live"
	"quarrel/internal/play/review"
	"quarrel/internal/server"
	"quarrel/internal/store/storetest"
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
	kept, pool := storetest.Open(t, folder), bot.NewPool(2)
	host := server.Host{
		Tables: live.NewManager(games, bot.Roster{}, pool, kept), Library: library.Library{Games: games, Store: kept}, Analyzer: review.Analyzer{Pool: pool},
		Studies: &study.Manager{Games: games, Folder: filepath.Join(folder, "studies"), Executor: match.Pooled{Pool: pool}},
	}
	t.Cleanup(host.Tables.Close)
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
	request := httptest.NewRequestWithContext(c.t.Context(), method, "http://127.0.0.1:7827"+path, strings.NewReader(body))
	for i := 0; i < len(headers); i += 2 {
		if request.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	answer := httptest.NewRecorder()
	c.handler.ServeHTTP(answer, request)
	if answer.Code != status || !strings.Contains(answer.Body.String(), phrase) {
		c.t.Errorf("%s %.60s %v: got %d %.200s, want %d with %q", route, body, headers, answer.Code, answer.Body, status, phrase)
	}
	return answer.Body.Bytes()
}

func (c client) open(setup string) string {
	c.t.Helper()
	return "/api/tables/" + parse[live.Snapshot](c, c.want("POST /api/tables", setup, 200, `"revision":0`)).ID
}

func TestRoutes(t *testing.T) {
	c := newClient(t)
	c.want("GET /", "", 200, "<title>Quarrel")
	c.want("GET /game/any", "", 200, "<title>Quarrel")
	c.want("GET /assets/app.js", "", 200, "Generated")
	c.want("GET /api/games", "", 200, `"id":"taylor"`)
	c.want("POST /api/preview", `{"game":"quax","settings":{"size":3},"moves":["b2"]}`, 200, `"position":"3/1b1/3 2/2 w open"`)

	game := c.open(`{"game":"quax"}`)
	c.want("POST "+game+"/moves", `{"revision":0,"move":"K11"}`, 200, `"move":"k11"`)
	c.want("POST "+game+"/moves", `{"revision":0,"move":"a1"}`, 409, "moved on")
	c.want("POST "+game+"/moves", `{"revision":1,"move":"k11"}`, 422, "already holds")
	c.want("GET "+game+"/frames/0", "", 200, `"taken":{}`)
	c.want("GET "+game+"/frames/2", "", 422, "no ply 2")
	c.want("GET "+game+"/frames/x", "", 400, "must be a number")
	c.want("GET "+game+"/ratings/1", "", 200, `"bot":"Engine"`)
	c.want("GET "+game+"/hints/1", "", 200, `"area":{"text":"Look between`)
	c.want("GET /api/tables", "", 200, `"move":"k11"`)
	c.want("POST "+game+"/playback", `{"step":true}`, 422, "two bots")
	c.want("POST "+game+"/undo", `{"revision":1}`, 200, `"steps":[]`)
	c.want("POST "+game+"/resign", `{"revision":2,"seat":0}`, 200, `"result":"white"`)
	c.want("DELETE "+game, "", 200, "")
	c.want("GET "+game, "", 404, "no such game")
}

func TestOtherSitesAreRefused(t *testing.T) {
	c := newClient(t)
	for _, host := range []string{"rebound.example:7827", "127.0.0.1.example", "localhost.example", "192.0.2.1", ""} {
		c.want("GET /api/games", "", 403, "host name", "Host", host)
	}
	for _, host := range []string{"localhost:7827", "[::1]:7827", "LOCALHOST"} {
		c.want("GET /api/games", "", 200, "war", "Host", host)
	}
	for _, origin := range []string{"http://other.example", "null", "http://127.0.0.1:8000"} {
		c.want("GET /api/tables", "", 403, "other sites", "Origin", origin)
		c.want("POST /api/tables", `{"game":"war"}`, 403, "other sites", "Origin", origin)
		c.want("GET /api/tables/any/socket", "", 403, "other sites", "Origin", origin)
	}
	c.want("POST /api/tables", `{"game":"war"}`, 403, "other sites", "Sec-Fetch-Site", "cross-site")
	c.want("POST /api/tables", `{"game":"war"}`, 200, "", "Origin", "http://127.0.0.1:7827")
}

func TestBadRequestsChangeNothing(t *testing.T) {
	c := newClient(t)
	c.want("POST /api/tables", `{"game":"`+strings.Repeat("w", server.MaxBody)+`"}`, 413, "4096 KB")
	for _, body := range []string{"", "{", "[]", `{"gmae":"war"}`, `{"game":"war"}{}`, `{"game":"war","bots":["","","random"]}`} {
		c.want("POST /api/tables", body, 400, "malformed")
	}
	for body, phrase := range map[string]string{
		`{"game":"chess"}`: "unknown game",
		`{"game":"war","rules":"../games/war/sets/mesa.toml"}`: "unknown War rule set",
		`{"game":"war","bots":["exec:true",""]}`:               "exec",
		`{"game":"war","bots":["classic:depth=99",""]}`:        "from 1 to 8",
		`{"game":"war","bots":["engine:hash=9999",""]}`:        "unknown bot",
		`{"game":"war","ruleText":"game = 'quax'"}`:            "quax",
		`{"game":"war","clock":{"initialMs":0}}`:               "a clock needs",
		`{"game":"war","guest":2}`:                             "0 or 1",
		`{"game":"war","guest":1,"bots":["","random"]}`:        "no bots",
		`{"game":"war","position":"11"}`:                       "bad position",
		`{"game":"war","paceMs":-1}`:                           "pace",
		`{"game":"quax","settings":{"size":16}}`:               "from 3 to 15",
		`{"game":"quax","settings":{"size = 3\npie_rule":1}}`:  "unknown option",
	} {
		c.want("POST /api/tables", body, 422, phrase)
	}
	c.want("GET /assets/..%2fweb.go", "", 404, "")
	c.want("GET /api/tables", "", 200, "[]")
}

func TestTheSocketFollowsTheGame(t *testing.T) {
	c := newClient(t)
	listening := httptest.NewServer(c.handler)
	defer listening.Close()
	game := c.open(`{"game":"war","bots":["","random"],"paceMs":0}`)
	socket, _, err := websocket.Dial(t.Context(), listening.URL+game+"/socket", nil) //nolint:bodyclose // Dial's docs say not to.
	if err != nil {
		t.Fatal(err)
	}
	defer socket.CloseNow()
	socket.SetReadLimit(-1)
	c.want("POST "+game+"/moves", `{"revision":0,"move":"e1e5"}`, 200, "")
	for snapshot := (live.Snapshot{}); len(snapshot.Steps) < 2; {
		if err := wsjson.Read(t.Context(), socket, &snapshot); err != nil {
			t.Fatal(err)
		}
	}
}
