package stats

// mostVariance is the variance of a sample's points at an expected score, if each pair is won or lost whole. Repeated
// pairs raise it, since they are not independent.
func (s PairSample) mostVariance(expected float64) float64 {
	count := float64(s.Pairs.Count())
	return count * expected * (1 - expected) * count / float64(max(s.Size(), 1))
}

// scatter compares how far pairs lie from their expected scores with how far they could.
type scatter struct{ seen, most float64 }

func (s *scatter) add(sample PairSample, expected float64) {
	for i, weight := range sample.weights() {
		s.seen += weight * (pairScore(i) - expected) * (pairScore(i) - expected)
		s.most += weight * expected * (1 - expected)
	}
}

const (
	// independentGames is the dispersion of two games that have no draws and no bearing on each other.
	independentGames = 0.5
	// priorWeight is how much that counts beside the sample: as much as four even pairs.
	priorWeight = 1
)

// dispersion is the share of the most variance that the pairs have. A few pairs that happen to agree do not prove that
// it is small, so it starts from that of independent games, and is raised for being itself uncertain.
func (s *scatter) dispersion() float64 {
	weight := s.most + priorWeight
	return (s.seen + priorWeight*independentGames) / weight * (1 + bartlett/weight)
}
