package review

import (
	"errors"

	"cratemill/level"
	"cratemill/solver"
)

// proof is what is known of a board: its par, or why it has none. Its fields have the names that the file gives them.
type proof struct {
	Rows     []string        `json:"rows"`
	Par      *int            `json:"par"`
	Solution string          `json:"solution,omitempty"`
	Unproven solver.Status   `json:"unproven,omitempty"`
	Measures solver.Measures `json:"measures"`
	// Error says why the rows are no level, and Fault is set if one cell is to blame.
	Error string      `json:"error,omitempty"`
	Fault *level.Cell `json:"fault,omitempty"`
}

var errAlreadySolved = errors.New("every crate starts on a goal, so there is nothing to solve")

func proofOf(b *level.Board, a solver.Analysis) proof {
	switch {
	case a.Status != solver.Solved:
		return proof{Rows: b.Rows(), Unproven: a.Status}
	case a.Solution == "":
		return noLevel(b.Rows(), errAlreadySolved)
	}
	return proof{Rows: b.Rows(), Par: &a.Par, Solution: a.Solution, Measures: a.Measures}
}

func noLevel(rows []string, cause error) proof {
	answer := proof{Rows: rows, Unproven: solver.Invalid, Error: cause.Error()}
	if bad, ok := errors.AsType[*level.Error](cause); ok && bad.Column > 0 {
		answer.Fault = &level.Cell{X: bad.Column - 1, Y: bad.Row - 1}
	}
	return answer
}
