package server_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"quarrel/internal/lab/study"
	"quarrel/internal/play/site/account"
	"quarrel/internal/server"
	"quarrel/internal/store"
)

// accessTable has each route of a site with a body, and the status for a stranger, a guest, another member, the admin
// and the owner. The owner may run studies, and comes last, so that the others find each thing still there.
// A word in capitals stands for a thing of the owner's. Whatever is private has the word "secret" in it.
const accessTable = `
POST /api/visit                          |                                  | --- 200 200 200 200
GET /api/games                           |                                  | 200 200 200 200 200
POST /api/preview                        | START                            | 401 200 200 200 200
POST /api/lessons                        | START                            | 401 200 200 200 200
POST /api/guests                         |                                  | 404 404 404 404 404

GET /api/tables                          |                                  | 401 200 200 200 200
POST /api/tables                         | START                            | 401 200 200 200 200
GET /api/tables/TABLE                    |                                  | 404 404 404 404 200
GET /api/tables/TABLE/socket             |                                  | 404 404 404 404 200
GET /api/tables/TABLE/frames/0           |                                  | 404 404 404 404 200
GET /api/tables/TABLE/pgn                |                                  | 404 404 404 404 200
GET /api/tables/TABLE/players            |                                  | 404 404 404 404 404
GET /api/tables/TABLE/ratings/0          |                                  | 401 404 404 404 200
GET /api/tables/TABLE/hints/0            |                                  | 401 404 404 404 200
POST /api/tables/TABLE/moves             | {"move": "a1"}                   | 401 404 404 404 200
POST /api/tables/TABLE/undo              | {"revision": 1}                  | 401 404 404 404 200
POST /api/tables/TABLE/playback          | {}                               | 401 404 404 404 422
POST /api/tables/TABLE/free-seat         | {}                               | 404 404 404 404 404
POST /api/tables/TABLE/resign            | {"revision": 2}                  | 401 404 404 404 200

GET /api/tables/SHARED                   |                                  | 200 200 200 200 200
GET /api/tables/SHARED/socket            |                                  | 200 200 200 200 200
GET /api/tables/SHARED/frames/0          |                                  | 200 200 200 200 200
GET /api/tables/SHARED/pgn               |                                  | 200 200 200 200 200
GET /api/tables/SHARED/players           |                                  | 200 200 200 200 200
GET /api/tables/SHARED/ratings/0         |                                  | 401 422 422 422 422
GET /api/tables/SHARED/hints/0           |                                  | 401 422 422 422 422
GET /api/library/SHARED                  |                                  | 401 404 404 404 404
DELETE /api/tables/SHARED                |                                  | 401 404 404 404 404
POST /api/tables/SHARED/playback         | {}                               | 401 403 403 403 403
POST /api/tables/SHARED/moves            | {"move": "e3e4"}                 | 401 403 403 403 200
POST /api/tables/SHARED/undo             | {"revision": 1}                  | 401 403 403 403 200
POST /api/tables/SHARED/decline-undo     | {"revision": 1}                  | 401 403 403 403 200
POST /api/tables/SHARED/offer-draw       | {"revision": 1}                  | 401 403 403 403 200
POST /api/tables/SHARED/decline-draw     | {"revision": 1}                  | 401 403 403 403 200
POST /api/tables/SHARED/claim            | {"revision": 1}                  | 401 403 403 403 422
POST /api/tables/SHARED/resign           | {"revision": 1, "seat": 1}       | 401 403 403 403 403
POST /api/tables/SHARED/abort            | {"revision": 1}                  | 401 403 403 403 200
POST /api/tables/SHARED/offer-rematch    | {"revision": 2}                  | 401 403 403 403 200
POST /api/tables/SHARED/decline-rematch  | {"revision": 2}                  | 401 403 403 403 200

GET /api/library                         |                                  | 401 200 200 200 200
GET /api/library?search=secret&count=true|                                  | 401 200 200 200 200
GET /api/standings                       |                                  | 401 200 200 200 200
GET /api/export                          |                                  | 401 200 200 200 200
GET /api/backup                          |                                  | 401 403 403 200 403
POST /api/library?key=k                  | {"start": START}                 | 401 200 200 200 200
GET /api/library/RECORD                  |                                  | 401 404 404 404 200
PUT /api/library/RECORD                  | {"start": START}                 | 401 404 404 404 200
POST /api/library/TESTED/review          |                                  | 401 404 404 404 200
POST /api/pgn                            | {"start": START}                 | 401 200 200 200 200
POST /api/import                         | f6 e5                            | 401 200 200 200 200
POST /api/import/preview                 | f6 e5                            | 401 200 200 200 200

POST /api/judge                          | MOVED                            | 401 200 200 200 200
POST /api/survey                         | MOVED                            | 401 200 200 200 200
POST /api/analysis                       | MOVED                            | 401 200 200 200 200
POST /api/review                         | MOVED                            | 401 200 200 200 200
GET /api/practice/quax/course            |                                  | 401 200 200 200 200
GET /api/practice/quax/next              |                                  | 401 200 200 200 200
GET /api/practice/quax/progress          |                                  | 401 200 200 200 200
POST /api/practice/quax/tries            | {"exercise": "PUZZLE", "moves": ["z"]} | 401 422 422 422 422
POST /api/practice/quax/solutions        | {"exercise": "PUZZLE"}           | 401 200 200 200 200

GET /api/rules                           |                                  | 401 200 200 200 200
POST /api/rules                          | {"text": RULES}                  | 401 200 200 200 200
POST /api/rules/check                    | game = 1                         | 401 200 200 200 200
POST /api/rules/forced-win               | {"text": RULES}                  | 401 200 200 200 200
POST /api/rules/sheet                    | {"text": RULES}                  | 401 200 200 200 200
POST /api/searches/choices               | {"text": RULES}                  | 401 403 403 200 200
POST /api/searches                       | {}                               | 401 403 403 422 422
POST /api/studies                        | {}                               | 401 403 403 422 422
GET /api/studies                         |                                  | 401 200 200 200 200
GET /api/studies/STUDY                   |                                  | 401 403 404 404 200
GET /api/studies/STUDY/files/games.csv   |                                  | 401 403 404 404 200
POST /api/studies/STUDY/extend           | {"games": 12}                    | 401 403 403 404 200
POST /api/studies/STUDY/pause            |                                  | 401 403 404 404 200
POST /api/studies/STUDY/resume           |                                  | 401 403 403 404 200

GET /api/inbox                           |                                  | 401 200 200 200 200
GET /api/inbox/socket                    |                                  | 401 200 200 200 200
GET /api/lobby                           |                                  | 200 200 200 200 200
POST /api/challenges                     | {"game": "war", "days": 1}       | 401 200 200 200 200
GET /api/challenges/LINK                 |                                  | 200 200 200 200 200
DELETE /api/challenges/LINK              |                                  | 401 403 403 403 200
GET /api/challenges/NAMED                |                                  | 403 403 403 403 200
POST /api/challenges/NAMED/accept        |                                  | 401 403 403 403 200
GET /api/players/Olga                    |                                  | 200 200 200 200 200
GET /api/leaderboard/war                 |                                  | 200 200 200 200 200

GET /api/playtests                       |                                  | 401 200 200 200 200
POST /api/playtests                      | {"text": RULES}                  | 401 403 200 200 200
GET /api/playtests/PLAYTEST              |                                  | 200 200 200 200 200
PUT /api/playtests/PLAYTEST/answer       | {"mark": 3, "comment": "secret"} | 401 422 422 422 200
GET /api/playtests/PLAYTEST              |                                  | 200 200 200 200 200
GET /api/playtests/PLAYTEST/findings     |                                  | 401 403 403 403 200
GET /api/playtests/PLAYTEST/games/TESTED |                                  | 401 403 403 403 200
GET /api/playtests/PLAYTEST/games/TABLE  |                                  | 401 403 403 403 404
GET /api/playtests/PLAYTEST/files/games.pgn |                               | 401 403 403 403 200
DELETE /api/playtests/PLAYTEST           |                                  | 401 403 404 404 200

DELETE /api/studies/STUDY                |                                  | 401 403 404 404 200
DELETE /api/rules?game=quax&name=Secret  |                                  | 401 200 200 200 200
DELETE /api/tables/TABLE                 |                                  | 401 404 404 404 200
DELETE /api/library/RECORD               |                                  | 401 404 404 404 200
GET /api/deleted                         |                                  | 401 200 200 200 200
DELETE /api/library?all=true             |                                  | 401 200 200 200 ---
POST /api/deleted/erase                  | {"upTo": 9000000000000000}       | 401 200 200 200 ---
GET /api/library/TESTED                  |                                  | 401 404 404 404 200
POST /api/restore                        | {"stamp": STAMP}                 | 401 422 422 422 200

POST /api/account/sign-up                | {"name": "Olga", "password": "long enough"} | 401 409 409 409 409
POST /api/account/log-in                 | {"name": "Olga"}                 | 403 403 403 403 403
POST /api/account/recover                | {"name": "Olga", "password": "long enough"} | 403 403 403 403 403
POST /api/account/password               | {"password": "PASSWORD", "next": "PASSWORD"} | 401 403 200 200 200
POST /api/account/delete                 | {"password": "wrong"}            | 401 --- 403 403 403
POST /api/account/delete                 | {"password": "PASSWORD"}         | 401 200 --- 422 ---
POST /api/account/log-out                |                                  | 401 401 200 200 200
GET /api/library                         |                                  | 401 401 401 401 401
POST /api/visit                          |                                  | 200 200 200 200 200
`

func smallQuax(name string) string {
	return quoted(fmt.Sprintf("format = 1\ngame = \"quax\"\nbase = \"standard\"\nname = %q\nsize = 3\n", name))
}

// thingsOf makes what the table names.
func thingsOf(owner, rival person) *strings.Replacer {
	const start = `{"game": "quax", "settings": {"size": 3}}`
	secret := `{"game": "quax", "ruleText": ` + smallQuax("Secret")
	owner.want("POST /api/rules", `{"text": `+smallQuax("Secret")+`}`, 200, "")
	studied := owner.make("POST /api/studies", secret+`, "games": 10, "plain": true}`)
	for !ask[study.Entry](owner, "GET /api/studies/"+studied, "").Finished {
		time.Sleep(50 * time.Millisecond)
	}
	playtest := owner.make("POST /api/playtests", `{"text": `+smallQuax("Published")+`}`)
	tested := owner.make("POST /api/tables", `{"playtest": "`+playtest+`", "bots": ["", "random"]}`)
	owner.want("POST /api/tables/"+tested+"/resign", "{}", 200, "")
	deletion := ask[store.Deletion](owner, "DELETE /api/tables/"+owner.make("POST /api/tables", secret+"}"), "")
	shared := owner.challenge(rival, `{"game": "war", "days": 1, "seat": 0}`)
	return strings.NewReplacer(
		"START", start, "MOVED", `{"game": "quax", "settings": {"size": 3}, "moves": ["a1"]}`,
		"RULES", smallQuax("Other"), "STUDY", studied, "PLAYTEST", playtest, "TESTED", tested,
		"STAMP", fmt.Sprint(deletion.Stamp), "PASSWORD", password,
		"PUZZLE", owner.make("GET /api/practice/quax/next", ""),
		"TABLE", owner.make("POST /api/tables", secret+"}"),
		"RECORD", owner.make("POST /api/library", `{"start": `+start+`, "players": ["secret", ""]}`),
		"SHARED", strings.TrimPrefix(shared.path, "/api/tables/"),
		"LINK", owner.make("POST /api/challenges", `{"game": "war", "days": 2}`),
		"NAMED", rival.make("POST /api/challenges", secret+`, "days": 1, "to": "Olga"}`),
	)
}

func TestWhoMayUseEachRouteOfASite(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	people := []person{
		s.stranger(), s.guest(), s.member("Max", store.Member), s.member("Ada", store.Member),
		s.member("Olga", store.Designer),
	}
	_, err := account.MakeAdmin(t.Context(), s.Site.Store, "Ada")
	check(t, err)
	things := thingsOf(people[4], s.member("Rival", store.Member))

	untried := server.SitePatterns()
	for line := range strings.Lines(accessTable) {
		cells := strings.Split(things.Replace(line), "|")
		if len(cells) < 3 {
			continue
		}
		route, body := strings.TrimSpace(cells[0]), strings.TrimSpace(cells[1])
		untried = slices.DeleteFunc(untried, func(pattern string) bool {
			expression := regexp.MustCompile(`\{\w+\}`).ReplaceAllString(pattern, `[^/]+`)
			return regexp.MustCompile(`^` + expression + `(\?|$)`).MatchString(route)
		})
		for i, want := range strings.Fields(cells[2]) {
			if want == "---" {
				continue
			}
			status, answer := people[i].send(route, body)
			leaks := i < 4 && route != "GET /api/backup" && strings.Contains(strings.ToLower(answer), "secret")
			if fmt.Sprint(status) != want || leaks {
				t.Errorf("%s as person %d: got %d %.200s, want %s", route, i, status, answer, want)
			}
		}
	}
	if len(untried) > 0 {
		t.Errorf("the table lacks %q", untried)
	}
}
