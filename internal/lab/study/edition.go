package study

// edition is what a study's schedule takes from neither its design nor its game.
type edition struct {
	// strengthFactors says how many times the nodes or time each of the stronger bots has.
	strengthFactors []float64
	// The games of these kinds for each ordinary game.
	skillShare, strongerShare float64
	// The first draws, up to mostPlayedOn and playedOnShare of the games, are played on by a bot with playOnFactor.
	mostPlayedOn                int
	playedOnShare, playOnFactor float64
	// stylesShare is the games of each pair of styles for each ordinary game, if the study has styles.
	stylesShare float64
	// maxPlies is where a game is called a draw.
	maxPlies int
}

// editions lists the editions of the schedule, from number 1. A new study takes the last, and keeps it whenever it is
// resumed. So an edition never changes: to add or change a series, append one, and test for it in planSeries or give
// its number as the trial's Since.
var editions = []edition{
	{strengthFactors: []float64{2, 4}, skillShare: 0.1, strongerShare: 0.1, maxPlies: 2000},
	{
		strengthFactors: []float64{2, 4}, skillShare: 0.1, strongerShare: 0.1, maxPlies: 2000,
		mostPlayedOn: 100, playedOnShare: 0.1, playOnFactor: 10, stylesShare: 0.1,
	},
}

func (s *Study) edition() edition { return editions[s.design.Edition-1] }
