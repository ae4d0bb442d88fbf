package curate

import "cratemill/internal/playtest"

// Playtest is how one tester played one level: the tester's Name, each of the Attempts, a Rating and a Comment, and
// the Rows and Rules that were played. [Collection.AddPlaytests] records them, and [Collection.PlaytestFigures] sums
// them up.
type Playtest = playtest.Entry
