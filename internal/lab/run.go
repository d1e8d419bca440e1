package lab

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"reflect"

	"quarrel/internal/evidence"
	"quarrel/internal/match"
)

// Runner says how a study is run, none of which changes its games.
type Runner struct {
	Folder string
	Jobs   int
	// AnySeed lets a study that is resumed keep the seed that it had.
	AnySeed bool
	// OnGame is called after each game. Meanwhile the study stands still, and may be summed up.
	OnGame func()
}

// Run plays a study into its folder, or resumes it there. Even if it ends early, the folder reports on what was played.
func (r Runner) Run(ctx context.Context, s *Study) (err error) {
	out, err := openFolder(r.Folder, s, r.AnySeed)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, out.close(), s.Summary().Save(r.Folder)) }()
	for p, err := range r.games(ctx, s, out.checkpoint) {
		if err != nil {
			return err
		}
		repeated := p.series.count(p)
		s.counted++
		s.keepReplay(p)
		if err := out.write(s, p, repeated); err != nil {
			return err
		}
		s.finished = p.closes && (p.round == s.extent.Games || s.isPrecise(p.round))
		if r.OnGame(); s.finished {
			return nil
		}
	}
	return ctx.Err()
}

// games yields those of the checkpoint, and then plays and saves the others.
func (r Runner) games(ctx context.Context, s *Study, checkpoint *match.Checkpoint) iter.Seq2[played, error] {
	return func(yield func(played, error) bool) {
		next, stop := iter.Pull(s.schedule())
		defer stop()
		for result, err := range checkpoint.Saved() {
			t, _ := next()
			var p played
			if err == nil && !reflect.DeepEqual(t.job, result.Job) {
				err = fmt.Errorf("game %d of the checkpoint is not in this study's schedule", s.counted+1)
			} else if err == nil {
				p, err = observe(t, result)
			}
			if !yield(p, err) {
				return
			}
		}
		for p, err := range match.InOrder(ctx, r.Jobs, next, s.play) {
			if err == nil {
				err = checkpoint.Save(p.result)
			}
			if !yield(p, err) {
				return
			}
		}
	}
}

func (s *Study) play(ctx context.Context, t task) (played, error) {
	result, err := match.Play(ctx, t.series.variant.rules, s.bots, match.Terms{MaxPlies: maxPlies}, t.job)
	if err != nil {
		return played{}, err
	}
	// A forfeit says something of the bot, and nothing of the rules.
	if result.Forfeit {
		return played{}, fmt.Errorf("the bot failed in game %d: %s", t.job.Index+1, result.Outcome.Reason)
	}
	return observe(t, result)
}

// lookEvery is how many rounds lie between two looks at the precision.
const lookEvery = 50

// isPrecise also holds when a hundred rounds in a row were all repeated games, since more would not help.
func (s *Study) isPrecise(round int) bool {
	if s.extent.Precision == 0 || round%lookEvery != 0 {
		return false
	}
	for _, v := range s.variants {
		for _, f := range headlines(&v.ordinary.sample) {
			if v.ordinary.repeatedLast < 2*lookEvery && max(f.High-f.Value, f.Value-f.Low) > s.extent.Precision {
				return false
			}
		}
	}
	return true
}

func headlines(games *evidence.Sample) []evidence.Figure {
	return []evidence.Figure{
		evidence.Share("Black's score", games.Score(blackPoints)),
		evidence.Share("The first player's score", games.Score(firstSeatPoints)),
		evidence.Share("Draws", games.Rate(evidence.Draws, evidence.Games)),
	}
}

// Progress returns the number of games played, and the most that will be.
func (s *Study) Progress() (played, total int) { return s.counted, s.total() }

// Standing says in a few words how the first rule set does so far.
func (s *Study) Standing() string {
	return "Black " + headlines(&s.variants[0].ordinary.sample)[0].String()
}
