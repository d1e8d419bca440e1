package server_test

import (
	"bufio"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"quarrel/internal/play/live/gameplay"
)

func footprint() (goroutines int, heapKB int64) {
	var memory runtime.MemStats
	runtime.GC()
	runtime.GC() // The first only moves pooled objects aside.
	runtime.ReadMemStats(&memory)
	return runtime.NumGoroutine(), int64(memory.HeapAlloc >> 10)
}

// The clock is fake, so that the tables come to rest at once.
func TestAThousandGamesLeaveNothingBehind(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector makes this slow")
	}
	synctest.Test(t, func(t *testing.T) {
		c := newClient(t)
		play := func(games int) {
			for i := range games {
				setup, move := `"quax","settings":{"size":3}`, "a1"
				if i%4 == 0 {
					setup, move = `"war"`, "e3e4"
				}
				path := c.open(fmt.Sprintf(`{"game":%s,"bots":["","level:1"],"clock":{"initialMs":5000}}`, setup))
				opened, _ := c.host.Tables.Find(t.Context(), strings.TrimPrefix(path, "/api/tables/"))
				_, leave, _ := opened.Watch(gameplay.Host)
				c.want("POST "+path+"/moves", `{"revision":0,"move":"`+move+`"}`, 200, "")
				time.AfterFunc(10*time.Second, leave)
				time.Sleep(50 * time.Millisecond)
			}
			time.Sleep(time.Minute)
			c.want("GET /api/tables", "", 200, "[]")
		}
		play(8)
		goroutines, heapKB := footprint()
		play(1000)
		if nowGoroutines, nowKB := footprint(); nowGoroutines > goroutines || nowKB > heapKB+500 {
			t.Errorf("%d goroutines and %d KB became %d and %d", goroutines, heapKB, nowGoroutines, nowKB)
		}
	})
}

func TestAClosedTabStopsItsAnalysis(t *testing.T) {
	c := newClient(t)
	for _, route := range []string{"/api/analysis", "/api/review"} {
		ended := make(chan string)
		listening := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			seen := &spy{ResponseWriter: w}
			c.handler.ServeHTTP(seen, r)
			ended <- seen.last
		}))
		tab, closeTab := context.WithCancel(t.Context())
		board := `{"game":"war","moves":["e3e4","g9g8","d3d4","h9h8","c3c4","i9i8","b3b4","j9j8"]}`
		request, _ := http.NewRequestWithContext(tab, "POST", listening.URL+route, strings.NewReader(board))
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = bufio.NewReader(response.Body).ReadString('\n')
		closeTab()
		response.Body.Close()
		if !strings.Contains(<-ended, context.Canceled.Error()) {
			t.Error(route, "ran to its end")
		}
		listening.Close()
	}
}

// spy keeps the last line of an answer, which is an error if the work was cut short.
type spy struct {
	http.ResponseWriter
	last string
}

func (s *spy) Write(line []byte) (int, error) {
	s.last = string(line)
	return s.ResponseWriter.Write(line)
}

func (s *spy) Unwrap() http.ResponseWriter { return s.ResponseWriter }
