package rules

// Lines are the directions in which a piece acts.
type Lines uint8

// The kinds of lines.
const (
	Straight Lines = iota
	Diagonal
	AnyLine
	Knight // one leap of two tiles one way and one to the side
)

func (l Lines) String() string { return lineChoices[l].Word }

const (
	directions  = 8
	noDirection = directions
	longestRay  = MaxSide - 1
)

// offsets holds the step in files and ranks of each direction, clockwise from up. So the even ones are straight.
var offsets = [directions][2]int{{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}}

func reverse(direction int) int { return direction ^ 4 }

// These tables describe the largest board, when it is empty and level.
var (
	neighbor  [directions][TileSlots]Tile
	rays      [directions + 1][TileSlots]Set
	heading   [TileSlots][TileSlots]uint8 // the direction from one tile to another, or noDirection
	kingSteps [TileSlots][TileSlots]uint8
	spans     [Knight + 1][longestRay + 1][TileSlots]Set // along the lines, up to a distance
	squares   [longestRay + 1][TileSlots]Set             // within a number of king steps
)

func init() {
	for from := range rectangle(MaxSide, MaxSide).All() {
		for to := range rectangle(MaxSide, MaxSide).All() {
			steps := max(abs(from.File()-to.File()), abs(from.Rank()-to.Rank()))
			heading[from][to], kingSteps[from][to] = noDirection, uint8(steps)
			for radius := steps; radius <= longestRay; radius++ {
				squares[radius][from] = squares[radius][from].Or(Only(to))
			}
			if abs((from.File()-to.File())*(from.Rank()-to.Rank())) == 2 {
				for distance := 1; distance <= longestRay; distance++ {
					spans[Knight][distance][from] = spans[Knight][distance][from].Or(Only(to))
				}
			}
		}
		for d := range directions {
			traceRay(from, d)
		}
	}
}

func traceRay(from Tile, d int) {
	lines := Straight
	if d%2 == 1 {
		lines = Diagonal
	}
	neighbor[d][from] = NoTile
	for distance := 1; ; distance++ {
		file, rank := from.File()+distance*offsets[d][0], from.Rank()+distance*offsets[d][1]
		if file < 0 || file >= MaxSide || rank < 0 || rank >= MaxSide {
			return
		}
		to := TileAt(file, rank)
		if distance == 1 {
			neighbor[d][from] = to
		}
		heading[from][to] = uint8(d)
		rays[d][from] = rays[d][from].Or(Only(to))
		for reach := distance; reach <= longestRay; reach++ {
			spans[lines][reach][from] = spans[lines][reach][from].Or(Only(to))
			spans[AnyLine][reach][from] = spans[AnyLine][reach][from].Or(Only(to))
		}
	}
}

func rectangle(files, ranks int) (tiles Set) {
	for rank := range ranks {
		for file := range files {
			tiles = tiles.Or(Only(TileAt(file, rank)))
		}
	}
	return tiles
}

func abs(n int) int { return max(n, -n) }

// KingSteps is the distance between two tiles in steps of any direction.
func KingSteps(a, b Tile) int { return int(kingSteps[a.Slot()][b.Slot()]) }

// Around is the set of tiles within a number of king steps, the center included.
func Around(center Tile, radius int) Set { return squares[min(radius, longestRay)][center.Slot()] }

// behind is the set of tiles that lie beyond a blocker, as seen from another tile on its line.
func behind(from, blocker Tile) Set {
	return rays[heading[from.Slot()][blocker.Slot()]&(directions-1)][blocker.Slot()]
}

// Beside is the set of a tile's neighbors along some lines, on the largest board.
func Beside(t Tile, lines Lines) Set { return spans[lines][1][t.Slot()] }

// between is the set of tiles between two others. It is empty unless they are on one line.
func between(from, to Tile) Set {
	return rays[heading[from.Slot()][to.Slot()]][from.Slot()].And(rays[heading[to.Slot()][from.Slot()]][to.Slot()])
}

// path is two tiles with all between them. A knight's leap has only its two ends.
func path(from, to Tile) Set { return between(from, to).Or(Only(from)).Or(Only(to)) }

// stepToward returns the next tile of a path.
func stepToward(from, to Tile) Tile {
	if d := heading[from.Slot()][to.Slot()]; d != noDirection {
		return neighbor[d][from.Slot()]
	}
	return to
}
