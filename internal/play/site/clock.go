package site

import (
	"context"
	"fmt"
	"time"

	"quarrel/internal/store"
)

// clockSetting holds the site's time, as it was last noted.
const clockSetting = "site time"

// clock is the time by which deadlines go. It stands still while the site is down, so a restart costs nobody time.
// Nor does a change of the machine's own clock.
type clock struct {
	resumedAt time.Time // by this clock
	started   time.Time // by the machine's
}

func (c *clock) now() time.Time { return c.resumedAt.Add(time.Since(c.started)) }

func (c *clock) resume(ctx context.Context, db *store.Store) error {
	noted, err := db.Setting(ctx, clockSetting)
	if err != nil {
		return err
	}
	c.started = time.Now()
	c.resumedAt = c.started.Round(0)
	if noted != "" {
		c.resumedAt, err = time.Parse(time.RFC3339Nano, noted)
	}
	if err != nil {
		return fmt.Errorf("the site's time cannot be read: %w", err)
	}
	return c.note(ctx, db)
}

func (c *clock) note(ctx context.Context, db *store.Store) error {
	return db.SetSetting(ctx, clockSetting, c.now().UTC().Format(time.RFC3339Nano))
}
