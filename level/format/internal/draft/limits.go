package draft

import (
	"errors"
	"fmt"
)

// ErrLimit is wrapped by the error for a file that is beyond one of the limits.
var ErrLimit = errors.New("the file is beyond a limit")

// The limits are far above real files. They keep time and memory in proportion to the size of the input.
const (
	// Beyond their first FreeGrowth bytes, boards and solutions may take maxGrowthRatio times the file's size.
	FreeGrowth     = 64 << 20
	maxGrowthRatio = 16

	maxLevels = 5_000_000
	// MaxLines is the most lines of any text.
	MaxLines = 30_000_000
	// Beyond its first freeLines, a text may have maxLinesPerByte lines to each byte that is stored, packed or not.
	freeLines       = 1_000_000
	maxLinesPerByte = 2
	// leastLinesALevel turns that into a limit on levels, in any format.
	leastLinesALevel = 4

	// MaxNesting is for XML elements, layers, run-length groups and PuzzleScript's names.
	MaxNesting = 64
	// maxDoubts is as many as anyone would read.
	maxDoubts = 100
	// maxGrids is as many as it takes to work out a game's symbols.
	maxGrids = 200
)

// BeyondLimit returns an error that wraps [ErrLimit].
func BeyondLimit(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrLimit, fmt.Sprintf(format, args...))
}
