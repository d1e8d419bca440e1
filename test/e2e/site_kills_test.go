package e2e

import (
	"database/sql"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"quarrel/internal/game/gametest"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/play/site"
	"quarrel/internal/play/site/account"
	"quarrel/internal/store"
)

// acknowledged holds the last revision of each game that the site has confirmed.
type acknowledged struct {
	sync.Mutex
	revisions map[string]int
}

func (a *acknowledged) note(table string, revision int) {
	a.Lock()
	defer a.Unlock()
	a.revisions[table] = revision
}

// playOn plays two people's rated games until a request fails. It first ends those that a kill has interrupted.
func (a *acknowledged) playOn(one, other *program, otherName string, days int) error {
	var inbox site.Inbox
	if err := one.try("GET", "inbox", nil, &inbox); err != nil {
		return err
	}
	for _, g := range inbox.Games {
		if g.Opponent == otherName {
			if err := a.finish(one, other, g.ID); err != nil {
				return err
			}
		}
	}
	for {
		var c site.Challenge
		offer := site.Offer{Terms: site.Terms{Game: "quax", Days: days, Rated: true}, To: otherName}
		if err := one.try("POST", "challenges", offer, &c); err != nil {
			return err
		}
		if err := other.try("POST", "challenges/"+c.ID+"/accept", nil, &c); err != nil {
			return err
		}
		a.note(c.Table, 0)
		if err := a.finish(one, other, c.Table); err != nil {
			return err
		}
	}
}

// finish plays two moves, and has the first seat resign.
func (a *acknowledged) finish(one, other *program, id string) error {
	var table gameplay.Snapshot
	if err := one.try("GET", "tables/"+id, nil, &table); err != nil {
		return err
	}
	first, second := one, other
	if table.Seats[0] == 1 {
		first, second = other, one
	}
	for !table.Outcome.Over() {
		sender, path, body := first, "/resign", map[string]any{"revision": table.Revision}
		if table.Revision < 2 {
			sender, path = [2]*program{first, second}[table.Revision], "/moves"
			body["move"] = [2]string{"a1", "b2"}[table.Revision]
		}
		if err := sender.try("POST", "tables/"+id+path, body, &table); err != nil {
			return err
		}
		a.note(id, table.Revision)
	}
	return nil
}

func TestKillsLoseNothingAcknowledgedAndApplyNoRatingTwice(t *testing.T) {
	t.Parallel()
	h := host(t, "http://"+freeAddress(t))
	names := []string{"Ann", "Bo", "Cy"}
	var people []*program
	for _, name := range names {
		p := h.visitor(&http.Transport{DisableKeepAlives: true})
		p.call("POST", "visit", nil, new(any))
		p.call("POST", "account/sign-up", account.Credentials{Name: name, Password: "open sesame"}, new(any))
		people = append(people, p)
	}
	acks := acknowledged{revisions: map[string]int{}}
	random := rand.New(rand.NewPCG(1, 2))
	kills := gametest.Scaled(10, 200)
	for range kills {
		// Each person is in two games at once.
		var playing sync.WaitGroup
		for i := range people {
			next := (i + 1) % len(people)
			playing.Go(func() { _ = acks.playOn(people[i], people[next], names[next], 1+i) })
		}
		known := acks.count()
		eventually(t, "a game begins", func() bool { return acks.count() > known })
		time.Sleep(time.Duration(random.IntN(20_000)) * time.Microsecond)
		h.kill()
		playing.Wait()
		h.restart()
	}
	h.kill()

	db, err := sql.Open("sqlite", filepath.Join(h.data, store.FileName))
	must(t, err)
	defer db.Close()
	count := func(query string, args ...any) (n int) {
		t.Helper()
		must(t, db.QueryRow(query, args...).Scan(&n))
		return n
	}
	for id, revision := range acks.revisions {
		if count(`SELECT details ->> 'revision' FROM games JOIN contents USING (number) WHERE id = ?`, id) < revision {
			t.Errorf("the game %s has lost revision %d", id, revision)
		}
	}
	finished := count(`SELECT count(*) FROM games WHERE owner = -1 AND result != 'none'`)
	copies, rated := count(`SELECT count(*) FROM games WHERE owner > 0`), count(`SELECT sum(games) FROM ratings`)
	astray := count(`SELECT count(*) FROM ratings WHERE abs(rating - 1500 - (
		SELECT total(iif(first = owner, first_change, second_change)) FROM site_games WHERE owner IN (first, second)
	)) > 1e-6`)
	if finished == 0 || copies != 2*finished || rated != 2*finished || astray > 0 {
		t.Errorf("%d games gave %d copies and %d changes of a rating, and %d ratings are not their sum",
			finished, copies, rated, astray)
	}
	t.Logf("%d games were finished through %d kills", finished, kills)
}

func (a *acknowledged) count() int {
	a.Lock()
	defer a.Unlock()
	return len(a.revisions)
}
