package server_test

import (
	"context"
	"encoding/csv"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"time"

	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/play/practice"
	"quarrel/internal/play/site"
	"quarrel/internal/server"
	"quarrel/internal/store"
)

func (p person) cookies() []*http.Cookie {
	address, _ := url.Parse(p.server.URL)
	return p.client.Jar.Cookies(address)
}

// twin is another browser with the same cookie.
func (p person) twin() person {
	twin := p.stranger()
	address, _ := url.Parse(p.server.URL)
	twin.client.Jar.SetCookies(address, p.cookies())
	return twin
}

func TestASessionIsRenewedAtLoginAndEndedAtLogout(t *testing.T) {
	s := newSite(t)
	answer := httptest.NewRecorder()
	s.server.Config.Handler.ServeHTTP(answer, httptest.NewRequest("POST", s.server.URL+"/api/visit", nil))
	for _, part := range []string{"__Host-quarrel=", "; Path=/;", "; HttpOnly", "; Secure", "; SameSite=Lax"} {
		if cookie := answer.Header().Get("Set-Cookie"); !strings.Contains(cookie, part) {
			t.Errorf("the cookie is %s", cookie)
		}
	}

	ann := s.guest()
	wantEnded := func(route, body string) {
		t.Helper()
		thief := ann.twin()
		thief.want("GET /api/library", "", 200, "")
		ann.want(route, body, 200, "")
		thief.want("GET /api/library", "", 401, "no_session")
	}
	wantEnded("POST /api/account/sign-up", credentials("Ann"))
	wantEnded("POST /api/account/log-in", credentials("Ann"))
	phone := s.stranger()
	phone.want("POST /api/account/log-in", credentials("Ann"), 200, "")
	wantEnded("POST /api/account/password", `{"password": "`+password+`", "next": "`+password+`"}`)
	phone.want("GET /api/library", "", 401, "")
	cookie := ann.cookies()[0].Value
	wantEnded("POST /api/account/log-out", "")

	phone.want("POST /api/account/log-in", credentials("Ann"), 200, "")
	link := phone.make("POST /api/challenges", `{"game": "war", "days": 1}`)
	phone.want("GET /api/challenges/"+link, "", 200, "")
	check(t, s.Site.Store.SetBanned(t.Context(), s.account("Ann").Number, true))
	phone.want("GET /api/library", "", 401, "")

	s.log.Lock()
	defer s.log.Unlock()
	log := s.log.String()
	if strings.Contains(log, password) || strings.Contains(log, cookie) || strings.Contains(log, link) ||
		!strings.Contains(log, `"route":"GET /api/challenges/{id}","status":200`) {
		t.Errorf("the log is %s", log)
	}
}

func TestASiteAnswersOnlyToItsOwnNameAndPage(t *testing.T) {
	p := newSite(t).guest()
	for _, origin := range []string{"https://other.example", strings.Replace(p.server.URL, "https", "http", 1),
		"null"} {
		p.headers.Set("Origin", origin)
		p.want("POST /api/account/log-out", "", 403, "other sites")
		p.want("GET /api/inbox/socket", "", 403, "")
	}
	p.headers = http.Header{"Host": {"localhost"}}
	p.want("GET /", "", 403, "host name")
	p.want("GET /healthz", "", 200, "ok")
}

func TestForwardedAddressesAreBelievedOnlyFromATrustedProxy(t *testing.T) {
	proxies := []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}
	for _, c := range [][3]string{
		{"192.0.2.1:5", "198.51.100.1", "192.0.2.1"},
		{"10.0.0.1:5", "198.51.100.1", "198.51.100.1"},
		{"10.0.0.1:5", "203.0.113.9, 198.51.100.1, 10.0.0.2", "198.51.100.1"},
		{"10.0.0.1:5", "203.0.113.9, nonsense", "10.0.0.1"},
		{"[::ffff:10.0.0.1]:5", "2001:db8::7", "2001:db8::/64"},
		{"10.0.0.1:5", "", "10.0.0.1"},
	} {
		r := &http.Request{RemoteAddr: c[0], Header: http.Header{"X-Forwarded-For": {c[1]}}}
		if got := server.AddressOf(r, proxies); got != c[2] {
			t.Errorf("%q gave %s", c, got)
		}
	}
}

func TestAGuestWhoSignsUpOrLogsInKeepsAll(t *testing.T) {
	s := newSite(t)
	ann, friend := s.member("Ann", store.Member), s.guest()
	ann.want("POST /api/rules", `{"text": `+smallQuax("Mine")+`}`, 200, "")
	for route, name := range map[string]string{"sign-up": "Bo", "log-in": "Ann"} {
		p := s.guest()
		table := "/api/tables/" + p.make("POST /api/tables", `{"game": "quax"}`)
		shared := p.challenge(friend, `{"game": "quax", "days": 1, "seat": 0}`)
		puzzle := p.make("GET /api/practice/quax/next", "")
		p.want("POST /api/practice/quax/solutions", `{"exercise": "`+puzzle+`"}`, 200, "")
		p.want("POST /api/rules", `{"text": `+strings.Replace(smallQuax("Mine"), "3", "4", 1)+`}`, 200, "")
		before := ask[practice.Progress](p, "GET /api/practice/quax/progress", "")

		p.want("POST /api/account/"+route, credentials(name), 200, `"name":"`+name)
		p.want("POST "+table+"/moves", `{"move": "a1"}`, 200, "")
		p.want("POST "+shared.path+"/moves", `{"move": "a1"}`, 200, `"players":[{"name":"`+name)
		friend.want("GET /api/inbox", "", 200, `"opponent":"`+name)
		after := ask[practice.Progress](p, "GET /api/practice/quax/progress", "")
		if after.PuzzleRating.Results != 1 || after.PuzzleRating.Now != before.PuzzleRating.Now || after.Waiting != 1 {
			t.Errorf("after a %s, the progress is %+v", route, after)
		}
	}
	ann.want("GET /api/rules", "", 200, "size = 3")
	ann.want("GET /api/deleted", "", 200, `"title":"Mine"`)
}

func TestNoRouteShowsTheEnginesViewOfARatedGame(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ann, bo, other := s.member("Ann", store.Designer), s.member("Bo", store.Member), s.guest()
	const mirrored = `{"game": "quax", "moves": ["i2", "h7", "a1"]}`
	record := "/api/tables/" + ann.make("POST /api/tables", `{"game": "quax"}`)
	pair{record, [2]person{ann, ann}}.play("c2", "d7")
	relay := ann.make("POST /api/tables", `{"game": "quax", "bots": ["random", ""], "position": `+
		quoted(ask[server.Preview](ann, "POST /api/preview", `{"game": "quax", "moves": ["c10"]}`).Frame.Position)+`}`)
	position := quoted(ask[server.Preview](ann, "POST /api/preview",
		`{"game": "quax", "moves": ["b3", "g4"]}`).Frame.Position)

	slow := ann.challenge(bo, `{"game": "quax", "days": 1, "rated": true}`)
	ann.want("POST /api/survey", `{"game": "quax"}`, 200, "")
	slow.play("c2", "d7")
	tries := [][2]string{
		{"POST /api/analysis", mirrored}, {"POST /api/review", mirrored}, {"POST /api/judge", mirrored},
		{"POST /api/survey", `{"game": "quax", "position": ` + position + `}`},
		{"GET " + record + "/hints/2", ""}, {"GET " + record + "/ratings/2", ""},
		{"POST /api/tables", `{"game": "quax", "bots": ["level:9", ""], "position": ` + position + `}`},
		{"POST /api/tables/" + relay + "/moves", `{"move": "d5"}`},
	}
	for _, try := range tries {
		ann.want(try[0], try[1], 403, "position of a rated game of yours")
	}
	ann.want("GET "+slow.path+"/hints/2", "", 422, "")
	ann.want("POST /api/survey", `{"game": "quax", "moves": ["c2", "e7"]}`, 200, "")
	other.want("POST /api/survey", mirrored, 200, "")
	ann.want("POST "+slow.path+"/resign", fmt.Sprintf(`{"revision": 2, "seat": %d}`,
		ask[gameplay.Snapshot](ann, "GET "+slow.path, "").Seats[0]), 200, "")
	ann.want("POST /api/survey", mirrored, 200, "")

	ann.challenge(bo, `{"game": "war", "clock": {"initialMs": 60000}, "rated": true}`)
	rules := smallQuax("Small")
	for _, try := range append(tries,
		[2]string{"POST /api/rules/forced-win", `{"text": ` + rules + `}`},
		[2]string{"POST /api/studies", `{"game": "quax", "games": 10, "ruleText": ` + rules + `}`},
		[2]string{"POST /api/searches", `{"game": "quax", "ruleText": ` + rules + `}`},
	) {
		ann.want(try[0], try[1], 403, "until your rated live game is over")
	}
}

func TestReviewsHoldUpNoGame(t *testing.T) {
	s := newSite(t)
	// This stands for reviews that take every core which they can get, for as long as the test lasts.
	taken := make(chan struct{})
	go func() {
		_ = s.Pool.Do(context.Background(), func() error {
			close(taken)
			<-t.Context().Done()
			return nil
		})
	}()
	<-taken
	p := s.guest()
	table := "GET /api/tables/" + p.make("POST /api/tables", `{"game": "war", "bots": ["level:1", ""], "paceMs": 0}`)
	for len(ask[gameplay.Snapshot](p, table, "").Steps) == 0 && !t.Failed() {
		time.Sleep(20 * time.Millisecond)
	}
}

func TestEachQuotaRefusesOnlyWhoeverHasUsedItUp(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	other := s.guest()
	exhaust := func(p person, route, body string, tries, status int, phrase string) {
		t.Helper()
		for range tries {
			if got, answer := p.send(route, body); got == status && strings.Contains(answer, phrase) {
				if got, answer := other.send(route, body); got == status {
					t.Errorf("%s: another person is told %s", route, answer)
				}
				return
			}
		}
		t.Errorf("%s was never refused with %q", route, phrase)
	}
	exhaust(s.guest(), "GET /api/standings", "", 3000, 429, "too many requests")
	exhaust(s.guest(), "POST /api/tables", `{"game": "none"}`, 120, 429, "too many new games")
	exhaust(s.guest(), "POST /api/account/sign-up", `{"name": "Ann"}`, 45, 429, "too many sign-ups")
	exhaust(s.guest(), "POST /api/account/recover", `{"name": "Ann"}`, 70, 429, "too many logins")
	large := `{"start": {"game": "war"}, "intro": "` + strings.Repeat("word ", 180_000) + `"}`
	exhaust(s.guest(), "POST /api/library", large, 8, 413, "the limit of 5 MB")

	ann := s.member("Ann", store.Member)
	s.Site.Quotas.Meter(site.Visitor{Account: s.account("Ann")}).Spend(20 * time.Minute)
	s.Site.Quotas.Meter(site.Visitor{Account: s.account("Ann")}).Spend(time.Minute)
	exhaust(ann, "POST /api/judge", `{"game": "quax", "moves": ["a1"]}`, 1, 429,
		"too much use of the engine: try again")
	table := "GET /api/tables/" + ann.make("POST /api/tables", `{"game": "war", "bots": ["level:1", ""], "paceMs": 0}`)
	for !strings.Contains(ask[gameplay.Snapshot](ann, table, "").BotFailed, "too much use") && !t.Failed() {
		time.Sleep(20 * time.Millisecond)
	}
}

func TestASocketCountsForAsLongAsItIsOpen(t *testing.T) {
	s := newSite(t)
	p := s.guest()
	s.Site.Quotas.Sockets.Most = 1
	p.want("GET /api/tables/none/socket", "", 404, "")
	socket, status := p.dial("/api/inbox/socket")
	if socket == nil {
		t.Fatal("after a refused socket, the next gets", status)
	}
	p.want("GET /api/inbox/socket", "", 429, "")
	check(t, socket.CloseNow())
	for range 50 {
		if next, _ := p.dial("/api/inbox/socket"); next != nil {
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Error("a closed socket still counts")
}

func TestAPlaytestCollectsGamesAndAnswers(t *testing.T) {
	s := newSite(t)
	ann, bo, cy := s.member("Ann", store.Member), s.guest(), s.member("Cy", store.Member)
	first := ann.make("POST /api/playtests", `{"text": `+smallQuax("Tiny")+`}`)
	if again := ann.make("POST /api/playtests", `{"text": `+smallQuax("Tiny")+`}`); again != first {
		t.Error("the same rules were published twice")
	}
	ann.want("POST /api/playtests", `{"text": `+strings.Replace(smallQuax("Tiny"), "3", "4", 1)+`}`, 200, `"version":2`)
	path := "/api/playtests/" + first
	bo.want("GET "+path, "", 200, `"changes":["`)

	// Black wins both games, but after the swap that is the second seat.
	terms := `{"playtest": "` + first + `", "days": 1, "rules": "taylor"}`
	bo.challenge(cy, terms).play("b2", "swap", "a1", "b1", "a2", "b3")
	bo.challenge(cy, terms).play("b2", "a1", "b1", "a2", "b3")
	bo.challenge(cy, terms).play("b2")
	bo.want("POST /api/tables", `{"playtest": "`+first+`"}`, 422, "against a bot")
	againstBot := bo.make("POST /api/tables", `{"playtest": "`+first+`", "bots": ["", "random"]}`)
	bo.want("POST /api/tables/"+againstBot+"/resign", "{}", 200, "")
	bo.want("PUT "+path+"/answer", `{"mark": 6}`, 422, "from 1 to 5")
	bo.want("PUT "+path+"/answer", `{"mark": 1}`, 200, "")
	bo.want("PUT "+path+"/answer", `{"mark": 4, "comment": "=1+1;\n=2"}`, 200, "")
	cy.want("PUT "+path+"/answer", `{"mark": 5}`, 200, "")

	found := ask[server.PlaytestFindings](ann, "GET "+path+"/findings", "")
	people := found.BetweenPeople
	if people.Games != 2 || people.FirstSeatScore.Value != 0.5 || people.Plies.Value != 5.5 ||
		found.AgainstBots.Games != 1 || !strings.HasPrefix(found.Games[0].Players[0], "Guest ") ||
		found.Mark.Value != 4.5 || found.Mark.High != 5 {
		t.Errorf("got %+v, %+v and %+v", people, found.AgainstBots, found.Mark)
	}
	rows, err := csv.NewReader(strings.NewReader(ann.want("GET "+path+"/files/answers.csv", "", 200, ""))).ReadAll()
	if err != nil || len(rows) != 3 || rows[2][3] != "'=1+1, =2" {
		t.Errorf("got %q, %v", rows, err)
	}
	if games := ann.want("GET "+path+"/files/games.pgn", "", 200, "swap"); strings.Count(games, "[Result") != 3 {
		t.Errorf("got %s", games)
	}
	ann.want("DELETE "+path, "", 200, "")
	bo.want("GET "+path, "", 404, "taken down")
	bo.want("GET /api/library?count=true", "", 200, `"total":3`)
}
