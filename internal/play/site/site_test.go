package site_test

import (
	"database/sql"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/gametest"
	"quarrel/internal/games/quax"
	"quarrel/internal/games/war"
	"quarrel/internal/play/live"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/play/site"
	"quarrel/internal/play/site/account"
	"quarrel/internal/stats"
	"quarrel/internal/store"
	"quarrel/internal/store/storetest"
)

var (
	games     = game.Catalog{war.Game{}, quax.Game{}}
	ratedLive = site.Terms{Game: "quax", Clock: &gameplay.TimeControl{InitialMS: 60_000}, Rated: true}
	ratedDays = site.Terms{Game: "quax", Days: 1, Rated: true}
)

// fixture is a site with three members, each of whom has a page open.
type fixture struct {
	*site.Site
	t           *testing.T
	db          *store.Store
	ann, bo, cy site.Visitor
	annLeaves   func()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// onSite runs a test by a clock of its own.
func onSite(t *testing.T, test func(t *testing.T, f *fixture)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		f := &fixture{t: t, db: storetest.Open(t, t.TempDir())}
		for i, member := range []*site.Visitor{&f.ann, &f.bo, &f.cy} {
			name := []string{"Ann", "Bo", "Cy"}[i]
			member.Account = store.Account{Number: int64(i + 1), Role: store.Member, Name: name, Key: name}
			must(t, f.db.AddAccount(t.Context(), member.Account))
			must(t, account.Rename(t.Context(), f.db, member.Account, name))
		}
		f.open()
		defer func() { f.Close() }()
		test(t, f)
	})
}

func (f *fixture) open() {
	var err error
	f.Site, err = site.Open(f.t.Context(), games, f.db, bot.NewPool(1), account.Open)
	must(f.t, err)
	_, f.annLeaves = f.Follow(f.ann.Number)
	f.Follow(f.bo.Number)
	f.Follow(f.cy.Number)
	synctest.Wait()
}

func (f *fixture) offer(by site.Visitor, terms site.Terms) string {
	f.t.Helper()
	challenge, err := f.Challenge(f.t.Context(), by, site.Offer{Terms: terms, Listed: true})
	must(f.t, err)
	return challenge.ID
}

// start begins a game, plays some moves, and returns its ID.
func (f *fixture) start(one, other site.Visitor, terms site.Terms, moves ...string) string {
	f.t.Helper()
	accepted, err := f.Accept(f.t.Context(), other, f.offer(one, terms))
	must(f.t, err)
	for _, move := range moves {
		must(f.t, f.send(accepted.Table, f.mover(accepted.Table), gameplay.Move(move)))
	}
	return accepted.Table
}

func (f *fixture) table(id string) *live.Table {
	f.t.Helper()
	t, err := f.Tables.FindFor(f.t.Context(), store.Nobody, id)
	must(f.t, err)
	return t
}

func (f *fixture) mover(id string) int64 {
	state := f.table(id).State()
	return state.Site.Accounts[game.SeatToMove(state.Current())]
}

func (f *fixture) send(id string, by int64, action gameplay.Action) error {
	t := f.table(id)
	return t.Do(f.t.Context(), gameplay.Command{By: gameplay.Visitor(by), Revision: t.State().Revision, Action: action})
}

func (f *fixture) leave(id string, v site.Visitor) error {
	t := f.table(id)
	return t.Do(f.t.Context(), t.State().Leave(v.Actor()))
}

func (f *fixture) standing(number int64) stats.Standing {
	f.t.Helper()
	standing, err := f.db.For(number).Standing(f.t.Context(), "quax")
	must(f.t, err)
	return standing
}

// stored reads a game without bringing it into memory.
func (f *fixture) stored(id string) store.Game {
	f.t.Helper()
	g, err := f.Store.Load(f.t.Context(), id)
	must(f.t, err)
	return g
}

func (f *fixture) libraryOf(v site.Visitor) []store.Game {
	f.t.Helper()
	all, _, err := f.db.For(v.Number).List(f.t.Context(), store.Filter{}, "", 10)
	must(f.t, err)
	return all
}

func TestTwoWhoAcceptAtOnceStartOneGame(t *testing.T) {
	onSite(t, func(t *testing.T, f *fixture) {
		for range 20 {
			id := f.offer(f.ann, ratedDays)
			var errs [2]error
			var both sync.WaitGroup
			for i, v := range []site.Visitor{f.bo, f.cy} {
				both.Go(func() { _, errs[i] = f.Accept(t.Context(), v, id) })
			}
			both.Wait()
			winner, loser := f.bo, errs[1]
			if errs[0] != nil {
				winner, loser = f.cy, errs[0]
			}
			gametest.WantError(t, loser, "someone else has accepted")
			_, err := f.Accept(t.Context(), winner, id)
			must(t, err)
		}
		if inbox, _ := f.InboxOf(t.Context(), f.ann); len(inbox.Games) != 20 || len(inbox.Challenges) != 0 {
			t.Errorf("Ann has %d games and %d challenges", len(inbox.Games), len(inbox.Challenges))
		}
	})
}

func TestASeekWhoseOwnerHasLeftOrPlaysStartsNoGame(t *testing.T) {
	onSite(t, func(t *testing.T, f *fixture) {
		seek, slow := f.offer(f.ann, ratedLive), f.offer(f.ann, ratedDays)
		f.annLeaves()
		_, err := f.Accept(t.Context(), f.bo, seek)
		gametest.WantError(t, err, "Ann is not on the site now")
		if listed, _ := f.Lobby(t.Context(), f.bo); len(listed) != 1 || listed[0].ID != slow {
			t.Errorf("the lobby has %+v", listed)
		}

		f.Follow(f.ann.Number)
		f.start(f.cy, f.ann, ratedLive)
		_, err = f.Accept(t.Context(), f.bo, seek)
		gametest.WantError(t, err, "withdrawn")
		_, err = f.Accept(t.Context(), f.bo, f.offer(f.ann, ratedLive))
		gametest.WantError(t, err, "another live game")
		_, err = f.Accept(t.Context(), f.bo, slow)
		must(t, err)
	})
}

func TestTermsAreChecked(t *testing.T) {
	onSite(t, func(t *testing.T, f *fixture) {
		guest, _ := f.Accounts.AddGuest(t.Context(), "")
		_, err := f.Accept(t.Context(), site.Visitor{Account: guest}, f.offer(f.ann, ratedDays))
		gametest.WantError(t, err, "sign up or log in")
		for phrase, terms := range map[string]site.Terms{
			"either a clock":    {Game: "war"},
			"from 1 to 14 days": {Game: "war", Days: 15},
			"built-in rules":    {Game: "quax", Days: 1, Rated: true, Settings: map[string]float64{"size": 5}},
			"chance decides":    {Game: "war", Days: 1, Rated: true, Seat: new(game.First)},
			"seat must be":      {Game: "war", Days: 1, Seat: new(game.Seat(2))},
			"no such playtest":  {Playtest: "x", Days: 1},
		} {
			_, err := f.Challenge(t.Context(), f.ann, site.Offer{Terms: terms})
			gametest.WantError(t, err, phrase)
		}
	})
}

func TestTwoGamesThatEndTogetherEachChangeTheRatingOnce(t *testing.T) {
	onSite(t, func(t *testing.T, f *fixture) {
		var ends sync.WaitGroup
		for _, id := range []string{f.start(f.ann, f.bo, ratedDays, "a1", "b2"),
			f.start(f.ann, f.cy, ratedDays, "a1", "b2")} {
			// Each resignation is sent twice.
			ends.Go(func() { _ = f.leave(id, f.ann) })
			ends.Go(func() { _ = f.leave(id, f.ann) })
			defer func() {
				// A later save of the finished game changes nothing.
				must(t, f.send(id, f.ann.Number, gameplay.OfferRematch{}))
				// These figures are from a separate implementation of Glickman's paper.
				if got := f.standing(f.ann.Number); got.Games != 2 || math.Abs(got.Rating-1140.48) > 0.01 {
					t.Errorf("Ann has %+v", got)
				}
			}()
		}
		ends.Wait()
		if own := f.libraryOf(f.ann); len(own) != 2 || own[0].Score != store.Lost ||
			f.libraryOf(f.bo)[0].Score != store.Won {
			t.Errorf("Ann's library has %+v", own)
		}
	})
}

func TestAnAbortedGameCountsForNothing(t *testing.T) {
	onSite(t, func(t *testing.T, f *fixture) {
		must(t, f.leave(f.start(f.ann, f.bo, ratedLive, "a1"), f.bo))
		inbox, _ := f.InboxOf(t.Context(), f.bo)
		if f.standing(f.bo.Number).Games != 0 || len(f.libraryOf(f.bo)) != 0 || len(inbox.Games) != 0 {
			t.Error("it has left a trace")
		}
	})
}

func TestARestartCostsNobodyTimeAndDodgesNoLoss(t *testing.T) {
	onSite(t, func(t *testing.T, f *fixture) {
		slow, quick := f.start(f.ann, f.bo, ratedDays, "a1", "b2"), f.start(f.ann, f.cy, ratedLive, "a1", "b2")
		loser := f.mover(quick)
		time.Sleep(50 * time.Second)
		f.Close()
		time.Sleep(5 * 24 * time.Hour)
		f.open()
		inbox, _ := f.InboxOf(t.Context(), f.bo)
		if left := time.Duration(inbox.Games[0].LeftMS) * time.Millisecond; left < 24*time.Hour-50*time.Second {
			t.Errorf("%v are left", left)
		}
		time.Sleep(gameplay.ReturnWait + 59*time.Second)
		if f.stored(quick).Outcome.Over() || f.stored(slow).Outcome.Over() {
			t.Fatal("a game has ended early")
		}
		time.Sleep(2 * time.Second)
		if got := f.stored(quick).Outcome; got.Reason != "Black ran out of time" || f.standing(loser).Rating >= 1500 {
			t.Errorf("got %v, and %+v", got, f.standing(loser))
		}
	})
}

func TestACorrespondenceGameTimesOutAlthoughNobodyOpensIt(t *testing.T) {
	onSite(t, func(t *testing.T, f *fixture) {
		id := f.start(f.ann, f.bo, ratedDays, "a1", "b2")
		f.Close()
		// Noting the time for a whole day would take the test minutes.
		almost := time.Now().Add(24*time.Hour - 10*time.Second).Format(time.RFC3339)
		must(t, f.db.SetSetting(t.Context(), "site time", almost))
		f.open()
		time.Sleep(9 * time.Second)
		if f.stored(id).Outcome.Over() {
			t.Fatal("it has ended early")
		}
		time.Sleep(4 * time.Second)
		if got := f.stored(id).Outcome; got.Reason != "Black ran out of time" || f.standing(f.bo.Number).Games != 1 {
			t.Errorf("got %v", got)
		}
	})
}

func TestDeletingAnAccountLeavesItsOpponentsGamesWhole(t *testing.T) {
	onSite(t, func(t *testing.T, f *fixture) {
		over, ongoing := f.start(f.ann, f.bo, ratedDays, "a1", "b2", "c3"), f.start(f.ann, f.bo, ratedDays, "a1", "b2")
		must(t, f.leave(over, f.bo))
		must(t, f.DeleteAccount(t.Context(), f.ann.Account))
		kept := f.libraryOf(f.bo)
		if len(kept) != 2 || len(f.libraryOf(f.ann)) != 0 || f.standing(f.bo.Number).Games != 2 {
			t.Fatalf("Bo has %+v", kept)
		}
		for _, g := range append(kept, f.stored(over), f.stored(ongoing)) {
			_, err := g.Replay(games)
			must(t, err)
			if text := fmt.Sprint(g.Players, g.Details); strings.Contains(text, "Ann") ||
				!strings.Contains(text, "Deleted") {
				t.Errorf("a game has %s", text)
			}
		}
		for search, want := range map[string]int{"ann": 0, "deleted bo standard": 2} {
			if found, _ := f.db.For(f.bo.Number).Count(t.Context(), store.Filter{Search: search}); found != want {
				t.Errorf("a search for %q finds %d", search, found)
			}
		}
		gametest.WantError(t, f.send(over, f.bo.Number, gameplay.OfferRematch{}), "has deleted their account")
		gametest.WantError(t, f.send(over, store.Nobody, gameplay.OfferRematch{}), "not yours")
	})
}

func TestAGuestIsClearedAwayOnlyOnceNobodyCanActAsThem(t *testing.T) {
	onSite(t, func(t *testing.T, f *fixture) {
		kept, _ := f.Accounts.AddGuest(t.Context(), "")
		lost, _ := f.Accounts.AddGuest(t.Context(), "")
		for number, days := range map[int64]time.Duration{kept.Number: 4, lost.Number: 2} {
			session := store.Session{
				Hash: []byte{byte(days)}, Account: number, Expires: time.Now().Add(days * 24 * time.Hour),
			}
			must(t, f.db.SaveSession(t.Context(), session, nil))
		}
		f.Close()
		time.Sleep(3 * 24 * time.Hour)
		f.open()
		for number, stays := range map[int64]bool{kept.Number: true, lost.Number: false, f.ann.Number: true} {
			if _, err := f.db.Account(t.Context(), number); (err == nil) != stays {
				t.Errorf("account %d: %v", number, err)
			}
		}
	})
}

func TestAPlayerCannotCrowdTheOpponentOut(t *testing.T) {
	onSite(t, func(t *testing.T, f *fixture) {
		table := f.table(f.start(f.ann, f.bo, ratedLive))
		for _, crowd := range []site.Visitor{f.cy, f.bo} {
			for range 3 * live.MaxWatchers {
				_, _, _ = table.Watch(crowd.Actor())
			}
		}
		_, _, err := table.Watch(f.ann.Actor())
		must(t, err)
	})
}

func TestAFailedSaveOnlyPutsATimeoutOff(t *testing.T) {
	onSite(t, func(t *testing.T, f *fixture) {
		id := f.start(f.ann, f.bo, ratedLive, "a1", "b2")
		behind, err := sql.Open("sqlite", filepath.Join(f.db.Folder(), store.FileName))
		must(t, err)
		defer behind.Close()
		_, err = behind.Exec(`CREATE TRIGGER full BEFORE UPDATE ON games BEGIN SELECT raise(ABORT, 'full'); END`)
		must(t, err)
		time.Sleep(65 * time.Second)
		synctest.Wait()
		_, err = behind.Exec(`DROP TRIGGER full`)
		must(t, err)
		gametest.WantError(t, f.send(id, f.mover(id), gameplay.Move("c3")), "moved on")
		time.Sleep(3 * time.Second)
		if got := f.stored(id).Outcome; got.Reason != "Black ran out of time" {
			t.Errorf("got %v", got)
		}
	})
}

func TestNobodyCanFloodTheLobby(t *testing.T) {
	onSite(t, func(t *testing.T, f *fixture) {
		first := f.offer(f.cy, ratedDays)
		for i := range 70 {
			time.Sleep(time.Second)
			absent, _ := f.Accounts.AddGuest(t.Context(), "")
			f.offer(site.Visitor{Account: absent}, site.Terms{Game: "war", Clock: ratedLive.Clock})
			if i < 10 {
				f.offer(f.bo, site.Terms{Game: "war", Days: i + 1})
			}
		}
		if listed, _ := f.Lobby(t.Context(), f.ann); len(listed) != 4 || listed[3].ID != first {
			t.Errorf("the lobby has %+v", listed)
		}
	})
}

func TestWhatHasNoEffectOnAGameIsNotStored(t *testing.T) {
	onSite(t, func(t *testing.T, f *fixture) {
		ballast := strings.Repeat("x", 200_000)
		rules := "game = \"quax\"\nbase = \"standard\"\nname = \"Heavy\"\n# " + ballast
		playtest, err := f.Publish(t.Context(), f.ann, site.Publication{Text: rules})
		must(t, err)
		for _, terms := range []site.Terms{{Game: "quax", RuleText: rules}, {Playtest: playtest, Rules: ballast}} {
			terms.Days = 1
			offered, _ := f.db.Challenge(t.Context(), f.offer(f.ann, terms))
			if size := len(offered.Terms) + len(f.stored(f.start(f.ann, f.bo, terms)).Details); size > 2000 {
				t.Errorf("%d bytes were stored", size)
			}
		}
	})
}

func TestAGameThatNobodyHasIsClearedAway(t *testing.T) {
	onSite(t, func(t *testing.T, f *fixture) {
		casual := site.Terms{Game: "quax", Days: 14}
		stays := map[string]bool{
			f.start(f.ann, f.bo, ratedDays):             false,
			f.start(f.ann, f.bo, casual, "a1", "b2"):    false,
			f.start(f.ann, f.bo, ratedDays, "a1", "b2"): true,
			f.start(f.ann, f.cy, casual, "a1", "b2"):    true,
		}
		for id := range stays {
			must(t, f.leave(id, f.ann))
		}
		stays[f.start(f.ann, f.bo, casual)] = true
		for _, v := range []site.Visitor{f.ann, f.bo} {
			_, err := f.db.For(v.Number).Delete(t.Context(), store.Filter{})
			must(t, errors.Join(err, f.db.For(v.Number).EraseDeleted(t.Context(), math.MaxInt64)))
		}
		f.Close()
		time.Sleep(25 * time.Hour)
		f.open()
		for id, want := range stays {
			if _, err := f.Store.Load(t.Context(), id); (err == nil) != want {
				t.Errorf("a game that should stay (%t): %v", want, err)
			}
		}
	})
}

func TestAGuestWhoLogsInAsTheirOwnOpponentGivesThatGameUp(t *testing.T) {
	onSite(t, func(t *testing.T, f *fixture) {
		added, _ := f.Accounts.AddGuest(t.Context(), "")
		guest, terms := site.Visitor{Account: added}, site.Terms{Game: "quax", Days: 1}
		f.start(f.ann, guest, terms, "a1", "b2")
		f.start(f.bo, guest, terms)
		must(t, f.MergeGuest(t.Context(), guest.Number, f.ann.Account))
		if inbox, _ := f.InboxOf(t.Context(), f.ann); len(inbox.Games) != 1 || inbox.Games[0].Opponent != "Bo" {
			t.Errorf("Ann has %+v", inbox.Games)
		}
	})
}
