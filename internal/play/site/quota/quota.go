// Package quota bounds what each account and each address may use of a site.
package quota

import (
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"quarrel/internal/fault"
)

// remembered is the number of accounts or addresses that a quota keeps count of. It forgets the longest unseen.
const remembered = 50_000

// Quota is an amount that each key may use at once, and that grows back over a period.
type Quota[Key comparable] struct {
	what    string
	amount  int
	period  time.Duration
	buckets *lru.Cache[Key, *rate.Limiter]
}

// New makes a quota. Its refusal begins with what, as in "too many logins from your network".
func New[Key comparable](what string, amount int, period time.Duration) *Quota[Key] {
	buckets, _ := lru.New[Key, *rate.Limiter](remembered) // It fails only for a size below 1.
	return &Quota[Key]{what: what, amount: amount, period: period, buckets: buckets}
}

func (q *Quota[Key]) bucket(key Key) *rate.Limiter {
	if known, found := q.buckets.Get(key); found {
		return known
	}
	fresh := rate.NewLimiter(rate.Limit(float64(q.amount)/q.period.Seconds()), q.amount)
	if known, found, _ := q.buckets.PeekOrAdd(key, fresh); found {
		return known
	}
	return fresh
}

// Take uses up one, or fails if none is left.
func (q *Quota[Key]) Take(key Key) error {
	if bucket := q.bucket(key); !bucket.Allow() {
		return q.refusal(bucket)
	}
	return nil
}

// Check fails if none is left.
func (q *Quota[Key]) Check(key Key) error {
	if bucket := q.bucket(key); bucket.Tokens() < 1 {
		return q.refusal(bucket)
	}
	return nil
}

// Spend uses up an amount that is known only afterwards. It can leave a debt.
func (q *Quota[Key]) Spend(key Key, amount int) {
	q.bucket(key).ReserveN(time.Now(), min(amount, q.amount))
}

// Reset gives a key its whole amount again.
func (q *Quota[Key]) Reset(key Key) { q.buckets.Remove(key) }

func (q *Quota[Key]) refusal(bucket *rate.Limiter) error {
	wait := time.Duration((1 - bucket.Tokens()) / float64(bucket.Limit()) * float64(time.Second))
	now := time.Now()
	when := humanize.RelTime(now.Add(wait+time.Second), now, "", "from now")
	return fault.Busy.Errorf("%s: try again %s", q.what, when)
}

// Slots bounds how many things each key has going at once.
type Slots[Key comparable] struct {
	What string // as in "analyses"
	Most int

	mu    sync.Mutex
	taken map[Key]int
}

// Take takes a slot until it is released.
func (s *Slots[Key]) Take(key Key) (release func(), err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.taken[key] >= s.Most {
		return nil, fault.Busy.Errorf("too many %s at once: the limit is %d", s.What, s.Most)
	}
	if s.taken == nil {
		s.taken = map[Key]int{}
	}
	s.taken[key]++
	return func() { s.release(key) }, nil
}

func (s *Slots[Key]) release(key Key) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.taken[key]--
	if s.taken[key] == 0 {
		delete(s.taken, key)
	}
}
