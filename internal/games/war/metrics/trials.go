package metrics

import (
	"quarrel/internal/game/metrics"
	"quarrel/internal/games/war/rules"
)

// handicapShare is the number of games with a piece taken away, for each ordinary game.
const handicapShare = 0.6

// Trials starts games with one piece of each kind taken from either side in turn. Then come the denials.
func (s *Metrics) Trials() (trials []metrics.Trial) {
	for _, k := range s.valued {
		trials = append(trials, metrics.Trial{
			Name:   "without " + k.Title(),
			Share:  handicapShare / float64(len(s.valued)),
			Starts: s.startsWithout(k),
			Varied: true,
		})
	}
	for _, d := range s.denials() {
		trials = append(trials, d.Trial)
	}
	return trials
}

// startsWithout lists the starts that lack one piece of a kind. Black and White take turns to lack it.
func (s *Metrics) startsWithout(k *rules.Kind) (starts []metrics.Start) {
	var byColor [2][]metrics.Start
	for t := range s.start.Occupied().All() {
		short := s.start.Without(t)
		if s.start.KindAt(t) == k && !short.Outcome(1).Over() {
			c := s.start.At(t).Color()
			byColor[c] = append(byColor[c], metrics.Start{Position: short.String(), Subject: c})
		}
	}
	for i := range max(len(byColor[0]), len(byColor[1])) {
		for _, own := range byColor {
			if len(own) > 0 {
				starts = append(starts, own[i%len(own)])
			}
		}
	}
	return starts
}
