package measure

import (
	"context"

	"cratemill/internal/lurd"
	"cratemill/internal/tile"
	"cratemill/solver/internal/measure/graph"
)

// Terms returns what the [Full] model weighs, in its order. It fails only when ctx ends.
func (s *Space) Terms(ctx context.Context, changes int) ([]int64, error) {
	surprise, err := s.walkSurprise(ctx)
	if err != nil {
		return nil, err
	}
	return []int64{
		log2(One+surprise) - log2(One),
		logCount(changes),
		logCount(s.onShortestSolutions()) - logCount(s.Pushes()),
		logCount(len(s.floor.crates())),
		s.floor.narrowShare(),
	}, nil
}

// Terms returns what the [Estimate] model weighs, in its order, for a level that can be won in so many pushes.
func (f *Floor) Terms(pushes int) []int64 {
	crates, detour := f.crates(), pushes
	for _, crate := range crates {
		if distance := f.distance(f.Color(f.board.Start(), graph.Cell(f.board, crate)), crate); distance != far {
			detour -= distance
		}
	}
	return []int64{logCount(max(detour, 0)), logCount(len(crates)), f.narrowShare()}
}

// onShortestSolutions counts the nodes that some solution with the fewest pushes passes through.
func (s *Space) onShortestSolutions() int {
	seen := make([]bool, s.all.Len())
	queue := []int32{0}
	for i := 0; i < len(queue); i++ {
		for _, push := range s.all.From(queue[i]) {
			if s.toGo[push.To] == s.toGo[queue[i]]-1 && !seen[push.To] {
				seen[push.To], queue = true, append(queue, push.To)
			}
		}
	}
	return len(queue)
}

// narrowShare is the share of the floor that has walls on two sides or more.
func (f *Floor) narrowShare() int64 {
	var floor, narrow int64
	for _, cell := range f.board.Find(func(t tile.Tile) bool { return t != tile.Wall }) {
		if !f.board.Inside(cell) {
			continue
		}
		walls := 0
		for _, d := range lurd.Directions() {
			if !f.board.Inside(cell.Next(d)) {
				walls++
			}
		}
		floor++
		if walls >= 2 {
			narrow++
		}
	}
	return One * narrow / floor
}
