package server_test

import (
	"strings"
	"testing"

	"quarrel/internal/server"
)

func TestRoutes(t *testing.T) {
	c := newClient(t)
	c.want("GET /", "", 200, "<title>Quarrel")
	c.want("GET /game/any", "", 200, "<title>Quarrel")
	c.want("GET /assets/app.js", "", 200, "Generated")
	c.want("GET /api/games", "", 200, `"id":"taylor"`)
	c.want("POST /api/lessons", `{"game":"war","rules":"tabletop"}`, 200, `"title":"Spotters"`)
	c.want("POST /api/preview", `{"game":"quax","settings":{"size":3},"moves":["b2"]}`,
		200, `"position":"3/1b1/3 2/2 w open"`)

	table := c.open(`{"game":"quax"}`)
	c.want("POST "+table+"/moves", `{"revision":0,"move":"K11"}`, 200, `"move":"k11"`)
	c.want("POST "+table+"/moves", `{"revision":0,"move":"a1"}`, 409, "moved on")
	c.want("POST "+table+"/moves", `{"revision":1,"move":"k11"}`, 422, "already holds")
	c.want("GET "+table+"/frames/0", "", 200, `"taken":{}`)
	c.want("GET "+table+"/frames/2", "", 422, "no ply 2")
	c.want("GET "+table+"/frames/x", "", 400, "must be a number")
	c.want("GET "+table+"/ratings/1", "", 200, `"bot":"Engine"`)
	c.want("GET "+table+"/hints/1", "", 200, `"area":{"text":"Look between`)
	c.want("GET /api/tables", "", 200, `"move":"k11"`)
	c.want("POST "+table+"/playback", `{"step":true}`, 422, "two bots")
	c.want("POST "+table+"/undo", `{"revision":1}`, 200, `"steps":[]`)
	c.want("POST "+table+"/resign", `{"revision":2,"seat":0}`, 200, `"result":"white"`)
	c.want("DELETE "+table, "", 200, "")
	c.want("GET "+table, "", 404, "no such game")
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
	for _, body := range []string{
		"", "{", "[]", `{"gmae":"war"}`, `{"game":"war"}{}`, `{"game":"war","bots":["","","random"]}`,
	} {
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
