package server_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"

	"quarrel/internal/bot"
	"quarrel/internal/lab/match"
	"quarrel/internal/lab/report"
	"quarrel/internal/lab/study"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/play/site"
	"quarrel/internal/play/site/account"
	"quarrel/internal/server"
	"quarrel/internal/store"
	"quarrel/web"
)

const password = "correct horse"

// testSite is a site on loopback, over HTTPS.
type testSite struct {
	*server.Public
	t       *testing.T
	server  *httptest.Server
	log     lockedBuffer
	persons int
}

type lockedBuffer struct {
	sync.Mutex
	bytes.Buffer
}

func (b *lockedBuffer) Write(data []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.Buffer.Write(data)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newSite(t *testing.T) *testSite {
	t.Helper()
	folder := t.TempDir()
	db, err := store.OpenShared(folder)
	check(t, err)
	t.Cleanup(func() { _ = db.Close() })
	running, err := site.Open(t.Context(), games, db, bot.NewPool(1), account.Open)
	check(t, err)
	t.Cleanup(running.Close)
	s := &testSite{t: t, server: httptest.NewUnstartedServer(nil)}
	pool := bot.NewPool(1)
	page := report.Page{Assets: web.Bundle, Style: "dist/report.css", Script: "dist/report.js"}
	studies := &server.StudyFolders{Data: folder, Until: t.Context(), NewManager: func(folder string) *study.Manager {
		return &study.Manager{Games: games, Folder: folder, Executor: match.Pooled{Pool: pool}, Report: page}
	}}
	t.Cleanup(studies.Close)
	s.Public = &server.Public{
		Site: running, URL: &url.URL{Scheme: "https", Host: s.server.Listener.Addr().String()},
		Proxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")},
		Pool:    pool, Studies: studies, Report: page, Log: slog.New(slog.NewJSONHandler(&s.log, nil)),
	}
	s.server.Config.Handler, err = s.Handler(t.Context())
	check(t, err)
	s.server.StartTLS()
	t.Cleanup(s.server.Close)
	return s
}

// person is a browser with cookies and an address of its own.
type person struct {
	*testSite
	client  *http.Client
	headers http.Header
}

func (s *testSite) stranger() person {
	s.persons++
	jar, _ := cookiejar.New(nil)
	headers := http.Header{"X-Forwarded-For": {fmt.Sprint("192.0.2.", s.persons)}, "Origin": {s.server.URL}}
	return person{s, &http.Client{Transport: s.server.Client().Transport, Jar: jar}, headers}
}

func (s *testSite) guest() person {
	p := s.stranger()
	p.want("POST /api/visit", "", 200, `"role":"guest"`)
	return p
}

func credentials(name string) string {
	return fmt.Sprintf(`{"name": %q, "password": %q}`, name, password)
}

func (s *testSite) member(name string, role store.Role) person {
	p := s.guest()
	p.want("POST /api/account/sign-up", credentials(name), 200, "recoveryCode")
	check(s.t, s.Site.Store.SetRole(s.t.Context(), s.account(name).Number, role))
	return p
}

func (s *testSite) account(name string) store.Account {
	found, err := account.Find(s.t.Context(), s.Site.Store, name)
	check(s.t, err)
	return found
}

// dial opens a socket until the test ends. It is nil if that was refused.
func (p person) dial(path string) (*websocket.Conn, int) {
	options := &websocket.DialOptions{HTTPClient: p.client, HTTPHeader: p.headers}
	socket, response, err := websocket.Dial(p.t.Context(), p.server.URL+path, options) //nolint:bodyclose // Dial does.
	if response == nil {
		p.t.Fatal(err)
	}
	if socket != nil {
		p.t.Cleanup(func() { socket.CloseNow() })
	}
	return socket, response.StatusCode
}

// send sends "METHOD path". For a socket, the answer is its first message.
func (p person) send(route, body string) (status int, answer string) {
	p.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	if strings.HasSuffix(path, "/socket") {
		socket, status := p.dial(path)
		if socket == nil {
			return status, ""
		}
		socket.SetReadLimit(-1)
		_, message, err := socket.Read(p.t.Context())
		check(p.t, err)
		return http.StatusOK, string(message)
	}
	request, err := http.NewRequestWithContext(p.t.Context(), method, p.server.URL+path, strings.NewReader(body))
	check(p.t, err)
	request.Header = p.headers.Clone()
	request.Host = p.headers.Get("Host")
	response, err := p.client.Do(request)
	check(p.t, err)
	defer response.Body.Close()
	if path == "/api/analysis" && response.StatusCode == http.StatusOK {
		return http.StatusOK, "" // It would go on for a long time.
	}
	data, err := io.ReadAll(response.Body)
	check(p.t, err)
	return response.StatusCode, string(data)
}

func (p person) want(route, body string, status int, phrase string) string {
	p.t.Helper()
	got, answer := p.send(route, body)
	if got != status || !strings.Contains(answer, phrase) {
		p.t.Errorf("%s %.80s: got %d %.300s, want %d with %q", route, body, got, answer, status, phrase)
	}
	return answer
}

func ask[Answer any](p person, route, body string) (answer Answer) {
	p.t.Helper()
	check(p.t, json.Unmarshal([]byte(p.want(route, body, 200, "")), &answer))
	return answer
}

// make sends a request whose answer has an ID.
func (p person) make(route, body string) string {
	p.t.Helper()
	return ask[struct{ ID string }](p, route, body).ID
}

// pair is a game between two people. They are by seat.
type pair struct {
	path   string
	people [2]person
}

func (p person) challenge(other person, terms string) pair {
	p.t.Helper()
	p.want("GET /api/inbox/socket", "", 200, "")
	accepted := ask[site.Challenge](other, "POST /api/challenges/"+p.make("POST /api/challenges", terms)+"/accept", "")
	g := pair{"/api/tables/" + accepted.Table, [2]person{p, other}}
	if ask[gameplay.Snapshot](p, "GET "+g.path, "").Seats[0] == 1 {
		g.people = [2]person{other, p}
	}
	return g
}

// play makes a game's first moves.
func (g pair) play(moves ...string) {
	g.people[0].t.Helper()
	for ply, move := range moves {
		g.people[ply%2].want("POST "+g.path+"/moves", fmt.Sprintf(`{"revision": %d, "move": %q}`, ply, move), 200, "")
	}
}

func quoted(text string) string {
	data, _ := json.Marshal(text)
	return string(data)
}
