package site

import (
	"cmp"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"quarrel/internal/bot"
	"quarrel/internal/play/site/quota"
	"quarrel/internal/store"
)

// roomOf is how many bytes an account may store. An admin's room has no limit.
var roomOf = map[store.Role]int64{store.Guest: 5 << 20, store.Member: 50 << 20, store.Designer: 50 << 20}

// Quotas bounds what visitors use. Those on logins and sign-ups are in package account.
type Quotas struct {
	Requests, Games Both
	// Replays counts the time of the requests that read whole games or rule files.
	Replays Time
	// Uploads counts the bytes that an address has sent to be stored.
	Uploads  *quota.Quota[string]
	Sockets  quota.Slots[string]
	Analyses quota.Slots[int64]
	// ReplayTurns has a visitor's replays follow one another, since their time is known only afterwards.
	ReplayTurns quota.Turns[string]
	botTurns    quota.Turns[int64]

	engine Time
	// lastSeen lets a bot's time count against the address of its game's owner.
	lastSeen *lru.Cache[int64, Visitor]
}

// Both is a quota for each account, and a larger one for each address, which a whole club may share.
type Both struct {
	accounts  *quota.Quota[int64]
	addresses *quota.Quota[string]
}

func both(what string, ofAccount, ofAddress int, period time.Duration) Both {
	return Both{
		quota.New[int64](what, ofAccount, period), quota.New[string](what+" from your network", ofAddress, period),
	}
}

// Take uses up one. An account that has none left takes nothing from the others at its address.
func (b Both) Take(v Visitor) error {
	if v.Number != store.Nobody {
		if err := b.accounts.Take(v.Number); err != nil {
			return err
		}
	}
	return b.addresses.Take(v.Address)
}

// Time is a quota of time, which is known only once it has been spent. It does not bind an admin.
type Time struct{ milliseconds Both }

func perHour(what string, ofAccount, ofAddress time.Duration) Time {
	return Time{both(what, int(ofAccount.Milliseconds()), int(ofAddress.Milliseconds()), time.Hour)}
}

// Check fails if none is left.
func (t Time) Check(v Visitor) error {
	if v.Role == store.Admin {
		return nil
	}
	return cmp.Or(t.milliseconds.accounts.Check(v.Number), t.milliseconds.addresses.Check(v.Address))
}

// Spend uses some up.
func (t Time) Spend(v Visitor, used time.Duration) {
	if v.Role == store.Admin {
		return
	}
	t.milliseconds.addresses.Spend(v.Address, int(used.Milliseconds()))
	if v.Number != store.Nobody {
		t.milliseconds.accounts.Spend(v.Number, int(used.Milliseconds()))
	}
}

func newQuotas() *Quotas {
	lastSeen, _ := lru.New[int64, Visitor](MaxTables) // It fails only for a size below 1.
	return &Quotas{
		Requests: both("too many requests", 300, 3000, 15*time.Second),
		Games:    both("too many new games", 100, 1000, time.Hour),
		Uploads:  quota.New[string]("too much has been stored from your network", 200<<20, 24*time.Hour),
		Sockets:  quota.Slots[string]{What: "open pages from your network", Most: 500},
		Analyses: quota.Slots[int64]{What: "analyses", Most: 8},
		Replays:  perHour("too many long games have been read or written", 5*time.Minute, 20*time.Minute),
		engine:   perHour("too much use of the engine", 20*time.Minute, 60*time.Minute),
		lastSeen: lastSeen,
	}
}

// Meter counts a visitor's time on the engine.
func (q *Quotas) Meter(v Visitor) bot.Meter {
	q.lastSeen.Add(v.Number, v)
	return meter{q.engine, v}
}

func (q *Quotas) meterOfBots(owner int64) bot.Meter {
	v, _ := q.lastSeen.Get(owner)
	v.Number = owner
	return meter{q.engine, v}
}

type meter struct {
	time    Time
	visitor Visitor
}

func (m meter) Check() error             { return m.time.Check(m.visitor) }
func (m meter) Spend(used time.Duration) { m.time.Spend(m.visitor, used) }
