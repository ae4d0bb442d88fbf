package playtest

import (
	"fmt"
	"math"
	"slices"

	"cratemill/internal/collection"
	"cratemill/internal/record"
)

// Figures sum up the playtests of a level's present board, under the present rules.
type Figures struct {
	// Testers made a move in it, or skipped it. Each of them Solved it or GaveUp.
	Testers int `json:"testers"`
	Solved  int `json:"solved"`
	GaveUp  int `json:"gaveUp"`
	// Seconds is the median time to a first win, and Moves the median of the winners' shortest wins, as par counts
	// them. Both are 0 if nobody won.
	Seconds float64 `json:"seconds"`
	Moves   float64 `json:"moves"`
	// Restarts is the median number before a first win, or before giving up.
	Restarts float64 `json:"restarts"`
	// Rating is the mean of the Ratings, from 1 to 5, or 0 if there are none.
	Rating   float64 `json:"rating"`
	Ratings  int     `json:"ratings"`
	Comments int     `json:"comments"`
	// Earlier counts the testers who played only an earlier board, or under other rules. No other figure includes them.
	Earlier int `json:"earlier"`
	// UnderPar is an alarm: someone won in less than the par, or than the lower bound, so the file is wrong.
	UnderPar bool `json:"underPar"`
}

// FiguresOf returns the figures of one of the collection's levels. They are zero if nobody has played it.
func FiguresOf(c *collection.Collection, l *record.Level) (f Figures) {
	if len(l.Playtests) == 0 {
		return f
	}
	puzzle, _ := c.Load(l) // nobody has played an invalid level
	least, _ := leastPossible(l)
	var seconds, moves, restarts []float64
	stars := 0
	for _, entry := range l.Playtests {
		plays := entry.Plays()
		at := slices.IndexFunc(plays, func(p record.Play) bool { return IsOf(p, puzzle, c.Rules) })
		if at < 0 {
			f.Earlier++
			continue
		}
		play, summary := plays[at], Summarize(plays[at])
		if summary.Tried {
			restarts = append(restarts, float64(summary.Restarts))
		}
		if summary.Solved {
			seconds, moves = append(seconds, summary.Seconds), append(moves, float64(summary.Moves))
			f.UnderPar = f.UnderPar || summary.Moves < least
		}
		if play.Rating > 0 {
			f.Ratings, stars = f.Ratings+1, stars+play.Rating
		}
		if play.Comment != "" {
			f.Comments++
		}
	}
	f.Testers, f.Solved, f.GaveUp = len(restarts), len(seconds), len(restarts)-len(seconds)
	f.Seconds, f.Moves, f.Restarts = toTenths(Median(seconds)), Median(moves), Median(restarts)
	f.Rating = toTenths(float64(stars) / float64(max(f.Ratings, 1)))
	return f
}

func toTenths(x float64) float64 { return math.Round(x*10) / 10 }

// String gives the main figures, as in "2 of 3 solved, time 1:24, moves 40, restarts 1, rated 4.5". It is empty if
// nobody has played.
func (f Figures) String() string {
	if f.Testers == 0 {
		if f.Earlier == 0 {
			return ""
		}
		return fmt.Sprintf("%d on an earlier board", f.Earlier)
	}
	text := fmt.Sprintf("%d of %d solved", f.Solved, f.Testers)
	if seconds := int(math.Round(f.Seconds)); f.Solved > 0 {
		text += fmt.Sprintf(", time %d:%02d, moves %g", seconds/60, seconds%60, f.Moves)
	}
	text += fmt.Sprintf(", restarts %g", f.Restarts)
	if f.Ratings > 0 {
		text += fmt.Sprintf(", rated %g", f.Rating)
	}
	if f.Earlier > 0 {
		text += fmt.Sprintf(", %d more on an earlier board", f.Earlier)
	}
	if f.UnderPar {
		text += ", WON UNDER PAR"
	}
	return text
}
