package server_test

import (
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"testing"

	"github.com/coder/websocket"

	"quarrel/internal/play/live/gameplay"
)

func (c client) dial(path string) *websocket.Conn {
	c.t.Helper()
	listening := httptest.NewServer(c.handler)
	c.t.Cleanup(listening.Close)
	socket, _, err := websocket.Dial(c.t.Context(), listening.URL+path, nil) //nolint:bodyclose // Its docs say not to.
	if err != nil {
		c.t.Fatal(err)
	}
	c.t.Cleanup(func() { socket.CloseNow() })
	socket.SetReadLimit(-1)
	return socket
}

func (c client) receive(socket *websocket.Conn) []byte {
	c.t.Helper()
	_, message, err := socket.Read(c.t.Context())
	if err != nil {
		c.t.Fatal(err)
	}
	return message
}

func TestThePlainSocketSendsWholeSnapshots(t *testing.T) {
	c := newClient(t)
	table := c.open(`{"game":"war","bots":["","random"],"paceMs":0}`)
	socket := c.dial(table + "/socket")
	c.want("POST "+table+"/moves", `{"revision":0,"move":"e1e5"}`, 200, "")
	var snapshot gameplay.Snapshot
	for len(snapshot.Steps) < 2 {
		snapshot = parse[gameplay.Snapshot](c, c.receive(socket))
		if snapshot.Rules.Game != "war" {
			t.Fatalf("got %+v", snapshot)
		}
	}
}

func TestTheSocketAndCommandsCanSendOnlyChanges(t *testing.T) {
	c := newClient(t)
	table := c.open(`{"game":"quax"}`)
	c.want("POST "+table+"/moves", `{"revision":0,"move":"a1"}`, 200, "")
	socket := c.dial(table + "/socket?changes=true")
	first := parse[gameplay.Changes](c, c.receive(socket))
	if first.KeptSteps != 0 || len(first.Steps) != 1 || first.Set["rules"] == nil {
		t.Errorf("the first message is %+v", first)
	}
	answer := c.want("POST "+table+"/moves?changes=true", `{"revision":1,"move":"b2"}`, 200, "")
	for _, message := range [][]byte{answer, c.receive(socket)} {
		changes := parse[gameplay.Changes](c, message)
		if changes.KeptSteps != 1 || len(changes.Steps) != 1 || changes.Set["rules"] != nil {
			t.Errorf("got %s", message)
		}
	}
}

// BenchmarkMoveSize reports the bytes that each kind of socket sends for a move late in a game of War.
func BenchmarkMoveSize(b *testing.B) {
	const neverDrawn = "game = 'war'\nbase = 'standard'\nend = { quiet_plies = 0, repetitions = 0 }"
	for _, plies := range []int{300, 3000} {
		b.Run(fmt.Sprint(plies, " plies"), func(b *testing.B) {
			c := newClient(b)
			setup, _ := json.Marshal(gameplay.Setup{Game: "war", RuleText: neverDrawn})
			table := c.open(string(setup))
			play := func(ply int) {
				move := []string{"e1e5", "g11g7", "e5e1", "g7g11"}[ply%4]
				body := fmt.Sprintf(`{"revision":%d,"move":%q}`, ply, move)
				c.want("POST "+table+"/moves?changes=true", body, 200, "")
			}
			for ply := range plies - 1 {
				play(ply)
			}
			changes := c.dial(table + "/socket?changes=true")
			c.receive(changes)
			play(plies - 1)
			b.ReportMetric(float64(len(c.receive(changes))), "bytes/changes")
			b.ReportMetric(float64(len(c.receive(c.dial(table+"/socket")))), "bytes/snapshot")
		})
	}
}
