package quota_test

import (
	"testing"
	"testing/synctest"
	"time"

	"quarrel/internal/game/gametest"
	"quarrel/internal/play/site/quota"
)

func TestAQuotaIsEachKeysOwnAndGrowsBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := quota.New[string]("too much tea", 6, time.Hour)
		q.Spend("ann", 5)
		if err := q.Take("ann"); err != nil {
			t.Error(err)
		}
		gametest.WantError(t, q.Take("ann"), "too much tea: try again 10 minutes from now")
		q.Spend("ann", 2)
		gametest.WantError(t, q.Check("ann"), "30 minutes from now")
		if err := q.Take("bo"); err != nil {
			t.Error(err)
		}
		time.Sleep(31 * time.Minute)
		if err := q.Take("ann"); err != nil {
			t.Error(err)
		}
	})
}

func TestASlotIsFreeAgainOnceItIsReleased(t *testing.T) {
	slots := quota.Slots[int]{What: "cups", Most: 1}
	release, _ := slots.Take(1)
	_, err := slots.Take(1)
	gametest.WantError(t, err, "too many cups at once: the limit is 1")
	release()
	if _, err := slots.Take(1); err != nil {
		t.Error(err)
	}
}

func TestEachKeyWaitsOnlyForItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var turns quota.Turns[string]
		release, _ := turns.Wait(t.Context(), "ann")
		time.AfterFunc(time.Minute, release)
		began := time.Now()
		for _, key := range []string{"bo", "ann"} {
			_, err := turns.Wait(t.Context(), key)
			if waited := time.Since(began); err != nil || (waited == time.Minute) != (key == "ann") {
				t.Errorf("%s waited for %v: %v", key, waited, err)
			}
		}
	})
}
