package study

// edition is what a study's schedule takes from neither its design nor its game.
type edition struct {
	// strengthFactors says how many times the nodes or time each of the stronger bots has.
	strengthFactors []float64
	// The games of these kinds for each ordinary game.
	skillShare, strongerShare float64
	// maxPlies is where a game is called a draw.
	maxPlies int
}

// editions lists the editions of the schedule, from number 1. A new study takes the last, and keeps it whenever it is
// resumed. So an edition never changes: to add or change a series, append one, and test for it in planSeries or give
// its number as the trial's Since.
var editions = []edition{
	{strengthFactors: []float64{2, 4}, skillShare: 0.1, strongerShare: 0.1, maxPlies: 2000},
}

func (s *Study) edition() edition { return editions[s.design.Edition-1] }
