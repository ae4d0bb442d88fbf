package playtest

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"unicode/utf8"

	json "github.com/go-json-experiment/json/v1"

	"cratemill/internal/record"
	"cratemill/level"
)

// The page keeps to these limits, so only a result made by other means exceeds them.
const (
	maxName    = 60
	maxComment = 2000
	maxRating  = 5
	maxSeconds = 1_000_000
	// maxWork bounds the time and memory of the replays of one delivery, in moves times crates.
	maxWork = 100_000_000
)

var testerID = regexp.MustCompile(`^[a-z0-9]{1,32}$`)

// Result is what one tester sent.
type Result struct {
	Tester string   `json:"tester"`
	Name   string   `json:"name"`
	Levels []Played `json:"levels"`
}

// Played is one level of a result.
type Played struct {
	ID string `json:"id"`
	record.Play
	Board *level.Board `json:"-"`
}

// Read returns the results in a text, with every attempt replayed. If any part is at fault, it returns none.
func Read(text []byte) ([]Result, error) {
	unwrapped, err := unwrap(text)
	if err != nil {
		return nil, err
	}
	results, work := make([]Result, len(unwrapped)), maxWork
	for i := range results {
		if err := json.Unmarshal(unwrapped[i], &results[i]); err != nil {
			return nil, fmt.Errorf("the results are malformed: %w", err)
		}
		if err := results[i].check(&work); err != nil {
			return nil, err
		}
	}
	return results, nil
}

func (r *Result) check(work *int) error {
	r.Name = strings.TrimSpace(r.Name)
	switch length := utf8.RuneCountInString(r.Name); {
	case length == 0 || length > maxName:
		return fmt.Errorf("a tester's name has 1 to %d characters, not %d", maxName, length)
	case !testerID.MatchString(r.Tester):
		return fmt.Errorf("the results of %q don't identify their tester", r.Name)
	case len(r.Levels) == 0:
		return fmt.Errorf("the results of %q hold no level", r.Name)
	}
	seen := map[string]bool{}
	for i := range r.Levels {
		played := &r.Levels[i]
		err := cmp.Or(played.checkLimits(), played.Rules.Check())
		if seen[played.ID] {
			err = errors.New("it is there twice")
		}
		seen[played.ID] = true
		if err == nil {
			err = played.replay(work)
		}
		if err != nil {
			return fmt.Errorf("the results of %q, level %.40q: %w", r.Name, played.ID, err)
		}
	}
	return nil
}

func (p *Played) checkLimits() error {
	switch {
	case p.Rating < 0 || p.Rating > maxRating:
		return fmt.Errorf("a rating is from 1 to %d, not %d", maxRating, p.Rating)
	case utf8.RuneCountInString(p.Comment) > maxComment:
		return fmt.Errorf("a comment has at most %d characters", maxComment)
	case p.Place < 0:
		return fmt.Errorf("a place in the pack counts from 1, not %d", p.Place)
	case len(p.Attempts) == 0:
		return errors.New("it has no attempt")
	}
	return nil
}

// replay finds out which attempts were won, whatever they claim, and puts the play in the form that is stored.
func (p *Played) replay(work *int) (err error) {
	p.Board, err = p.Rules.Parse(p.Rows, p.Legend)
	if err != nil {
		return fmt.Errorf("its board is no level: %w", err)
	}
	p.Rows, p.Legend, p.At = p.Board.Rows(), p.Board.Legend(), p.At.UTC()
	if year := p.At.Year(); year < 0 || year > 9999 {
		return fmt.Errorf("its time is in the year %d", year)
	}
	*work -= p.Board.Width() * p.Board.Height()
	crates := len(p.Board.Start().Crates())
	for i := range p.Attempts {
		attempt := &p.Attempts[i]
		*work -= len(attempt.Moves) * crates
		if *work < 0 {
			return errors.New("there are too many moves to replay")
		}
		if attempt.Seconds < 0 || attempt.Seconds > maxSeconds {
			return fmt.Errorf("attempt %d can't have taken %g seconds", i+1, attempt.Seconds)
		}
		attempt.Seconds = math.Round(attempt.Seconds*10) / 10
		if err := replay(attempt, p.Board, p.Rules); err != nil {
			return fmt.Errorf("attempt %d: %w", i+1, err)
		}
	}
	return nil
}
