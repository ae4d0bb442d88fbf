package draft

import (
	"io"

	"cratemill/game"
	"cratemill/internal/grid"
)

// Layout has the fields of format.Layout, which says what they mean and converts to this.
type Layout struct {
	LevelsKey, BoardKey, ParKey, LimitKey, TitleKey string
	Legend                                          grid.Legend
	Cells, Solutions                                bool
	ListKeys                                        grid.Legend
	RowFirst, FromOne                               bool
	Width                                           int
	EdgeIsWall, SpareCrates                         bool
	Encoding                                        string
	Game                                            game.Game
	Open                                            func(path string) (io.ReadCloser, error)
}
