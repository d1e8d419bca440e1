package server_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/server"
)

// fuzzedRoutes pairs each route that takes input with a request that is right. ID stands for a fresh table's.
var fuzzedRoutes = [][3]string{
	{"POST /api/lessons", "", `{"game":"war","rules":"tabletop"}`},
	{"POST /api/preview", "", `{"game":"quax","settings":{"size":3},"moves":["b2"]}`},
	{"POST /api/tables", "", `{"game":"war","rules":"skirmish","bots":["","classic:depth=1"],
		"clock":{"initialMs":9000,"incrementMs":1},"paceMs":0}`},
	{"POST /api/tables", "", `{"game":"quax","ruleText":"game = 'quax'",
		"position":"3/1b1/3 2/2 w open","moves":["swap"],"guest":1}`},
	{"POST /api/tables/ID/moves", "", `{"revision":0,"move":"a1"}`},
	{"POST /api/tables/ID/undo?", "changes=true", `{"revision":0}`},
	{"POST /api/tables/ID/resign", "", `{"revision":0,"seat":0}`},
	{"POST /api/tables/ID/offer-draw", "", `{"revision":0,"seat":1}`},
	{"POST /api/tables/ID/decline-draw", "", `{"revision":0,"seat":1}`},
	{"POST /api/tables/ID/playback", "", `{"step":true,"paceMs":5}`},
	{"GET /api/tables/ID/frames/", "0", ""},
	{"GET /api/tables/ID/ratings/", "9", ""},
	{"GET /api/library?", "game=war&kind=bot&score=won&search=a%25b&cursor=1-x", ""},
	{"GET /api/export?", "game=quax&search=ann&format=1", ""},
	{"POST /api/library", "", `{"start":{"game":"quax"},"players":["a","b"],
		"outcome":{"result":"black","reason":"r"},
		"tags":[{"name":"Site","value":"x"}],"moves":[{"move":"a1","comment":"c","variations":[[{"move":"b2"}]]}]}`},
	{"POST /api/restore", "", `{"stamp":1}`},
	{"POST /api/import?", "game=quax&rules=taylor", "1. a1 b2"},
	{"POST /api/import/preview?", "size=7&bySeat=true", "1. a1 b2 1-0"},
	{"POST /api/judge", "", `{"game":"quax","settings":{"size":3},"moves":["a1"]}`},
	{"POST /api/analysis", "", `{"game":"quax","settings":{"size":3}}`},
	{"POST /api/rules", "", `{"text":"game = 'quax'\nname = 'Mine'","replaces":"Mine"}`},
	{"POST /api/rules/forced-win", "", `{"text":"game = 'quax'\nsize = 3"}`},
	{"POST /api/rules/check", "", "game = 'war'\nbase = 'skirmish'"},
	{"POST /api/studies", "", `{"game":"quax","ruleText":"game = 'quax'\nsize = 3","sweep":"size=3,4",
		"nodes":1,"games":1,"precision":0.5,"seed":1}`},
	{"GET /api/studies/", "x/files/report.html", ""},
	{"guest POST /api/tables/ID/join", "", `{"name":"Ann"}`},
	{"guest POST /api/tables/ID/diagram", "", `{"game":"war","moves":["e1e5"]}`},
	{"guest POST /api/tables/ID/moves?", "token=x", `{"revision":0,"move":"e1e5"}`},
}

func FuzzHTTP(f *testing.F) {
	for i, route := range fuzzedRoutes {
		f.Add(uint8(i), route[1], route[2])
	}
	shared := newClient(f)
	guests := server.Guests(shared.host.Tables, shared.host.Library, "127.0.0.1")
	f.Fuzz(func(t *testing.T, pick uint8, rest, body string) {
		route, asGuest := strings.CutPrefix(fuzzedRoutes[int(pick)%len(fuzzedRoutes)][0], "guest ")
		c, handler := client{t, shared.handler, shared.host}, shared.handler
		if asGuest {
			invited := parse[gameplay.Snapshot](c, c.want("POST /api/tables", `{"game":"war","guest":0}`, 200, ""))
			route, handler = strings.Replace(route, "ID", invited.Invitation.Code, 1), guests
		} else if strings.Contains(route, "ID") {
			route = strings.Replace(route, "/api/tables/ID", c.open(`{"game":"quax","settings":{"size":3}}`), 1)
		}
		method, path, _ := strings.Cut(route, " ")
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		request, err := http.NewRequestWithContext(ctx, method, "http://127.0.0.1"+path+rest, strings.NewReader(body))
		if err == nil {
			answer := httptest.NewRecorder()
			handler.ServeHTTP(answer, request)
			isJSON := answer.Header().Get("Content-Type") == "application/json"
			longError := answer.Code >= 400 && answer.Body.Len() > 4000
			if answer.Code >= 500 || isJSON && !json.Valid(answer.Body.Bytes()) || longError {
				t.Fatalf("%s: %d, %d bytes: %.500s", route, answer.Code, answer.Body.Len(), answer.Body)
			}
		}
		// Whatever was stored must not spoil the lists.
		c.want("GET /api/library", "", 200, "")
		c.want("GET /api/export", "", 200, "")
		for _, study := range c.host.Studies.List() {
			c.want("DELETE /api/studies/"+study.ID, "", 200, "")
		}
		c.want("DELETE /api/library?all=true", "", 200, "")
	})
}

// The socket takes no messages, so whatever is sent on it must end it or be ignored.
func FuzzSocket(f *testing.F) {
	for _, frames := range []string{
		"\x81\x9a\x00\x00\x00\x00" + `{"revision":0,"move":"a1"}`,
		"\x89\x80\x00\x00\x00\x00", "\x88\x82\x00\x00\x00\x00\x03\xe8", "\x82\xff\x7f\xff\xff\xff\xff\xff\xff\xff",
	} {
		f.Add([]byte(frames))
	}
	shared := newClient(f)
	listening := httptest.NewServer(shared.handler)
	table := shared.open(`{"game":"quax","settings":{"size":3}}`)
	f.Cleanup(listening.Close)
	f.Fuzz(func(t *testing.T, frames []byte) {
		conn, err := net.DialTCP("tcp", nil, listening.Listener.Addr().(*net.TCPAddr))
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		// Without this, a long run would use up the ports.
		_ = conn.SetLinger(0)
		fmt.Fprintf(conn, "GET %s/socket HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"+
			"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n", table)
		reader := bufio.NewReader(conn)
		if status, _ := reader.ReadString('\n'); !strings.Contains(status, "101") {
			t.Fatal(status)
		}
		_, _ = conn.Write(frames)
		_ = conn.CloseWrite()
		_, _ = io.Copy(io.Discard, reader)
		client{t, shared.handler, shared.host}.want("GET "+table, "", 200, `"revision":0`)
	})
}
