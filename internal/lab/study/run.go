package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/lab/match"
)

// Runner says how a study is run, none of which changes its games.
type Runner struct {
	Folder   string
	Executor match.Executor
	// AnySeed lets a study that is resumed keep the seed that it had.
	AnySeed bool
	// OnGame is called after each game. Meanwhile the study stands still, and may be summed up.
	OnGame func()
}

// Run plays a study into its folder, or resumes it there. Even if it ends early, the folder reports on what was played.
// Games that the folder has are never dropped, though they be more than were asked for.
func (r Runner) Run(ctx context.Context, s *Study) (err error) {
	out, err := openFolder(r.Folder, s, r.AnySeed)
	if err != nil {
		return err
	}
	next, stop := iter.Pull(s.schedule())
	defer stop()
	if err := r.replay(ctx, s, out, next); err != nil {
		return errors.Join(err, out.close(nil))
	}
	// A report that cannot be written matters more than why the study ended.
	defer func() { err = cmp.Or(out.close(new(s.Summary())), err) }()
	if s.finished = s.isDone(); s.finished {
		return nil
	}
	lastRound := max(s.extent.Games, s.last.round)
	due := func() (task, bool) {
		t, _ := next()
		return t, t.round <= lastRound
	}
	for p, err := range match.InOrder(ctx, r.Executor.Width, due, s.player(r.Executor)) {
		if err == nil {
			err = out.checkpoint.Save(p.result)
		}
		if err == nil {
			err = r.count(s, out, p)
		}
		if s.finished = s.isDone(); err != nil || s.finished {
			return err
		}
	}
	return ctx.Err()
}

func (r Runner) replay(ctx context.Context, s *Study, out *folder, next func() (task, bool)) error {
	for result, err := range out.checkpoint.Saved() {
		t, _ := next()
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if !reflect.DeepEqual(t.job, result.Job) {
			return fmt.Errorf("game %d of the checkpoint is not in this study's schedule", s.counted+1)
		}
		p, err := observe(t, result)
		if err == nil {
			err = r.count(s, out, p)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r Runner) count(s *Study, out *folder, p played) error {
	final, err := p.result.Replay(p.series.variant.rules)
	if err != nil {
		return err
	}
	repeated := p.series.count(p)
	s.counted, s.last = s.counted+1, p.task
	s.keepReplay(p, final)
	r.OnGame()
	return out.write(s, p, final, repeated)
}

func (s *Study) player(venue match.Executor) func(context.Context, task) (played, error) {
	players := game.Map(s.variants, func(v *variant) match.Player { return venue.Player(v.rules, s.bots, match.Terms{MaxPlies: maxPlies}) })
	return func(ctx context.Context, t task) (played, error) {
		result, err := players[t.series.place](ctx, t.job)
		if err != nil {
			return played{}, err
		}
		// A forfeit says something of the bot, and nothing of the rules.
		if result.Forfeit {
			return played{}, fmt.Errorf("the bot failed in game %d: %s", t.job.Index+1, result.Outcome.Reason)
		}
		return observe(t, result)
	}
}

// lookEvery is how many rounds lie between two looks at the precision.
const lookEvery = 50

// isDone also holds when a hundred games in a row were repeats, since more would not make the study precise.
func (s *Study) isDone() bool {
	hopeful := func(v *variant) bool { return s.isVague(v) && v.ordinary.repeatedLast < 2*lookEvery }
	precise := s.extent.Precision > 0 && s.last.round%lookEvery == 0 && !slices.ContainsFunc(s.variants, hopeful)
	return s.last.closes && (s.last.round >= s.extent.Games || precise)
}

func (s *Study) isVague(v *variant) bool {
	return slices.ContainsFunc(headlines(&v.ordinary.sample), func(f metrics.Figure) bool {
		return max(f.High-f.Value, f.Value-f.Low) > s.extent.Precision
	})
}

func headlines(games *metrics.Sample) []metrics.Figure {
	return []metrics.Figure{
		metrics.Share("Black's score", games.Score(blackPoints)),
		metrics.Share("The first player's score", games.Score(firstSeatPoints)),
		metrics.Share("Draws", games.Rate(metrics.Draws, metrics.Games)),
	}
}

// Bots lists the bots that play.
func (s *Study) Bots() []bot.Spec { return s.bots }

// Progress returns the number of games played, and the most that will be.
func (s *Study) Progress() (played, total int) { return s.counted, s.total() }

// Standing says in a few words how the first rule set does so far.
func (s *Study) Standing() string {
	return "Black " + headlines(&s.variants[0].ordinary.sample)[0].String()
}
