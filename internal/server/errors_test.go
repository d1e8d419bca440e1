package server_test

import (
	"errors"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/games/quax"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/server"
	"quarrel/internal/store"
)

// buggyQuax fails whenever it reads rules.
type buggyQuax struct {
	quax.Game
	fail func() error
}

func (buggyQuax) ID() string                              { return "buggy" }
func (g buggyQuax) ParseRules(string) (game.Rules, error) { return nil, g.fail() }

func TestAFaultOfOursIsLoggedAndAnsweredWith500(t *testing.T) {
	var logged strings.Builder
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	for bug, fail := range map[string]func() error{
		"an error without a kind": func() error { return errors.New("an error without a kind") },
		"a panic":                 func() error { panic("a panic") },
	} {
		c := newClient(t)
		c.host.Library.Games = game.Catalog{buggyQuax{fail: fail}}
		c.handler = c.host.Handler("127.0.0.1")
		for _, route := range []string{"POST /api/preview", "POST /api/analysis"} {
			logged.Reset()
			c.want(route, `{"game":"buggy","ruleText":"`+route+`"}`, 500, `"code":"internal"`)
			if !strings.Contains(logged.String(), bug) {
				t.Errorf("%s logged %q for %s", route, &logged, bug)
			}
		}
	}
}

func TestRefusalsHaveCodes(t *testing.T) {
	c := newClient(t)
	table := c.open(`{"game":"quax"}`)
	for _, refused := range []struct {
		route, body string
		status      int
		code        fault.Kind
	}{
		{"POST /api/preview", `{`, 400, fault.Malformed},
		{"GET /api/tables/none", "", 404, fault.NotFound},
		{"POST " + table + "/moves", `{"revision":9,"move":"a1"}`, 409, fault.Conflict},
		{"POST " + table + "/moves", `{"revision":0,"move":"z99"}`, 422, fault.IllegalMove},
		{"POST /api/preview", `{"game":"quax","position":"x"}`, 422, fault.BadPosition},
		{"POST /api/preview", `{"game":"chess"}`, 422, fault.Invalid},
	} {
		c.want(refused.route, refused.body, refused.status, `"code":"`+string(refused.code)+`"`)
	}
}

func TestTheCauseLeavesOutThePlace(t *testing.T) {
	c := newClient(t)
	body := parse[server.ErrorBody](c, c.want("POST /api/preview", `{"game":"quax","moves":["a1","a1"]}`, 422, ""))
	if !strings.HasPrefix(body.Error, "move 2") || strings.Contains(body.Cause, "move 2") {
		t.Errorf("got %+v", body)
	}
	if !strings.Contains(body.Cause, "already holds") {
		t.Errorf("got %+v", body)
	}
}

func TestAGuestIsNotToldOfTheHostsFiles(t *testing.T) {
	folder := t.TempDir()
	host := clientIn(t, folder)
	guest := client{t: t, handler: server.Guests(host.host.Tables, host.host.Library, "127.0.0.1")}
	opened := parse[gameplay.Snapshot](host, host.want("POST /api/tables", `{"game":"quax","guest":0}`, 200, ""))
	execSQL(t, filepath.Join(folder, store.FileName), "DROP TABLE contents")
	host.want("POST /api/tables/"+opened.ID+"/resign", `{"revision":0,"seat":1}`, 507, store.FileName)
	const discreet = `{"error":"the host's storage has failed","code":"storage"}`
	guest.want("POST /api/tables/"+opened.Invitation.Code+"/join", `{}`, 507, discreet)
}
