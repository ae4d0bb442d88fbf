package sokoban

// flaw is why a candidate was dropped, and what to do about the next one.
type flaw struct {
	reason string
	nudge  nudge
}

type nudge int

const (
	asDeep nudge = iota
	deeper
	shallower
	// A flaw of the room itself calls for another, and one of taste for another style too.
	otherRoom
	otherStyle
)

var (
	flawless = flaw{}

	// No level has any of these.
	unsolvable     = flaw{"unsolvable", asDeep}
	overBudget     = flaw{"over budget", shallower}
	overGameBudget = flaw{"over the game's budget", shallower}
	tooEasy        = flaw{"too easy", deeper}
	tooHard        = flaw{"too hard", shallower}
	parTooLow      = flaw{"par too low", deeper}
	parTooHigh     = flaw{"par too high", shallower}
	idleCrate      = flaw{"an idle crate", asDeep}
	idleTile       = flaw{"tiles that don't matter", asDeep}
	tooVast        = flaw{"too much floor to search with so many crates", asDeep}
	uncleanStart   = flaw{"a piece starts on a goal", asDeep}
	otherGoals     = flaw{"the goals don't lie as asked", otherRoom}
	unlikeSketch   = flaw{"the drawn crates can't reach the goals", otherRoom}
	noStartInStyle = flaw{"no start in the style", otherRoom}
	lacksMotif     = flaw{"a motif is missing", asDeep}

	// A run drops a level that it has already.
	duplicate = flaw{reason: "duplicate"}

	// These are let pass in a slot's last rooms.
	cramped    = flaw{"too little of the room used", otherRoom}
	outOfShape = flaw{"the room lost its shape", otherRoom}
	chore      = flaw{"the crates go straight home", otherRoom}

	// These are let pass where the settings leave nothing better.
	oneOpening   = flaw{"one opening", asDeep}
	unliked      = flaw{"unlike those accepted", otherStyle}
	tooManyIdeas = flaw{"more than one idea", asDeep}
	offTheRamp   = flaw{"too short or too long for its place", asDeep}
	shortRuns    = flaw{"crates only nudged", asDeep}
	huddled      = flaw{"much of the room plays no part", asDeep}
	idleNook     = flaw{"a dead end that plays no part", asDeep}
	sparseTiles  = flaw{"too few tiles left", otherRoom}
	tooShallow   = flaw{"too shallow", deeper}
	looselyWoven = flaw{"crates too independent", asDeep}
	noIdea       = flaw{"no idea in it", asDeep}
	longWalks    = flaw{"too much walking", asDeep}
	tooLong      = flaw{"too long", asDeep}
	mechanical   = flaw{"a long stretch with no decision", asDeep}
	lateTwist    = flaw{"decisions bunched at the end", asDeep}
)
