package bot_test

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/game"
)

// fakeBot searches for a time, or until it is canceled, and counts its releases.
type fakeBot struct {
	takes    time.Duration
	panics   bool
	releases int
}

func (b *fakeBot) Search(
	ctx context.Context, _ game.State, _ game.Limits, _ func(game.SearchResult),
) (game.SearchResult, error) {
	if b.panics {
		panic("a bug")
	}
	select {
	case <-time.After(b.takes):
	case <-ctx.Done():
	}
	return game.Choice("a1", 0.5), nil
}

func (b *fakeBot) Release() { b.releases++ }

func TestSearchesShareTheCoresInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := bot.NewPool(2)
		began := time.Now()
		var started [5]time.Duration
		var searches sync.WaitGroup
		for i := range started {
			request := bot.Request{Bot: &fakeBot{takes: time.Second}}
			request.OnStart = func() { started[i] = time.Since(began) / time.Second }
			searches.Go(func() { _, _ = pool.Search(t.Context(), request) })
			synctest.Wait()
		}
		searches.Wait()
		if started != [5]time.Duration{0, 0, 1, 1, 2} {
			t.Errorf("the searches started in the seconds %d", started)
		}
	})
}

func TestAPanicIsAnErrorAndFreesItsCore(t *testing.T) {
	for _, pool := range []*bot.Pool{bot.NewPool(1), bot.NewBackgroundPool(1)} {
		crashing := &fakeBot{panics: true}
		_, err := pool.Search(t.Context(), bot.Request{Bot: crashing, Memory: bot.Cache})
		if _, crashed := errors.AsType[*bot.PanicError](err); !crashed || crashing.releases != 1 {
			t.Errorf("got %v, and %d releases", err, crashing.releases)
		}
		if _, err := pool.Search(t.Context(), bot.Request{Bot: &fakeBot{}}); err != nil {
			t.Error(err)
		}
	}
}

func TestCancelingEndsASearchOrItsWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := bot.NewPool(1)
		search := func(patience time.Duration) (game.SearchResult, error) {
			ctx, cancel := context.WithTimeout(t.Context(), patience)
			defer cancel()
			return pool.Search(ctx, bot.Request{Bot: &fakeBot{takes: time.Hour}})
		}
		began := time.Now()
		var running sync.WaitGroup
		running.Go(func() {
			found, err := search(time.Minute)
			if err != nil || found.Move() != "a1" || time.Since(began) != time.Minute {
				t.Errorf("the search gave %v, %v after %v", found, err, time.Since(began))
			}
		})
		synctest.Wait()
		_, err := search(time.Second)
		if !errors.Is(err, context.DeadlineExceeded) || time.Since(began) != time.Second {
			t.Errorf("the wait gave %v after %v", err, time.Since(began))
		}
		running.Wait()
	})
}

func TestALongSearchGivesWayOnlyWhenAnotherWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := bot.NewPool(1)
		ended := make(chan error, 1)
		go func() {
			_, err := pool.Search(t.Context(), bot.Request{Bot: &fakeBot{takes: time.Hour}, GiveWay: true})
			ended <- err
		}()
		time.Sleep(time.Minute)
		if len(ended) > 0 {
			t.Fatal("it gave way to nobody")
		}
		began := time.Now()
		_, err := pool.Search(t.Context(), bot.Request{Bot: &fakeBot{}})
		if err != nil || time.Since(began) > time.Second || !errors.Is(<-ended, bot.ErrGaveWay) {
			t.Errorf("the other search gave %v after %v", err, time.Since(began))
		}
	})
}

func TestOnlyTheBotsThatSearchedLastKeepTheirMemory(t *testing.T) {
	pool := bot.NewPool(2)
	var kept, discarded, a, b, c fakeBot
	for _, request := range []bot.Request{
		{Bot: &kept, Memory: bot.Keep},
		{Bot: &discarded, Memory: bot.Discard},
		{Bot: &a, Memory: bot.Cache},
		{Bot: &b, Memory: bot.Cache},
		{Bot: &a, Memory: bot.Cache},
		{Bot: &c, Memory: bot.Cache},
	} {
		if _, err := pool.Search(t.Context(), request); err != nil {
			t.Fatal(err)
		}
	}
	pool.Release(&c)
	pool.Release(&c)
	got := [5]int{kept.releases, discarded.releases, a.releases, b.releases, c.releases}
	if got != [5]int{0, 1, 0, 1, 1} {
		t.Errorf("the bots were released %v times", got)
	}
}
