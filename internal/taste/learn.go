package taste

import (
	"errors"
	"fmt"
	"iter"
	"strings"

	"cratemill/level"
	"cratemill/solver"

	json "github.com/go-json-experiment/json/v1"
)

// Taste is a small model of what a person accepts: a few bounds on a level's look, measures and motifs.
// Its JSON form is the list of those bounds. The zero value likes every level.
type Taste struct{ model Model }

// Example is a level to score, or to learn from if it was accepted or else rejected.
type Example struct {
	Board    *level.Board
	Measures solver.Measures
	// Style is the one that the level was generated in, or empty.
	Style    string
	Accepted bool
}

// ErrTooFewVerdicts is the error for verdicts from which no taste can be learned yet.
var ErrTooFewVerdicts = errors.New("too few verdicts to learn from")

// With fewer verdicts than these, even a trait that explains them all could hardly be told from chance.
const (
	leastVerdicts   = 16
	leastOfEachKind = 4
)

// Learn fits a taste to some verdicts, and says in words what it learned, on one line or several.
func Learn(examples iter.Seq[Example]) (t *Taste, learned string, err error) {
	var verdicts []Verdict
	for e := range examples {
		verdicts = append(verdicts, Verdict{Sample: NewSample(e), Accepted: e.Accepted})
	}
	all := TallyOf(verdicts)
	counts := fmt.Sprintf("%d accepted and %d rejected", all.Accepted, all.Rejected)
	if all.Total() < leastVerdicts || min(all.Accepted, all.Rejected) < leastOfEachKind {
		return nil, "", fmt.Errorf("%w: there are %s, and it takes %d in all, with at least %d of each",
			ErrTooFewVerdicts, counts, leastVerdicts, leastOfEachKind)
	}
	t, findings := &Taste{}, Fit(verdicts)
	if len(findings) == 0 {
		return t, "No trait tells the " + counts + " apart better than chance, so none is favoured. " +
			"More verdicts may show one.", nil
	}
	lines := []string{"From " + counts + ", you favour levels with:"}
	for i, f := range findings {
		among := ""
		if i > 0 {
			among = "among those, "
		}
		t.model = append(t.model, f.Leaning)
		lines = append(lines, fmt.Sprintf("  %s (%syou accepted %d of %d such levels, and %d of %d others)",
			f.Leaning, among, f.With.Accepted, f.With.Total(), f.Without.Accepted, f.Without.Total()))
	}
	return t, strings.Join(lines, "\n"), nil
}

// Score says how well a level suits the taste, from 0 to 100. At 100 it has all that the taste asks for.
func (t *Taste) Score(e Example) int { return t.model.Score(e) }

// String lists what the taste asks for, as in "goals in a figure; no island of wall".
func (t *Taste) String() string { return t.model.String() }

// MarshalJSON writes the taste as a list such as [{"trait":"islands","most":0}].
func (t *Taste) MarshalJSON() ([]byte, error) { return json.Marshal(append(Model{}, t.model...)) }

// UnmarshalJSON reads what MarshalJSON writes.
func (t *Taste) UnmarshalJSON(data []byte) error {
	err := json.Unmarshal(data, &t.model)
	if len(t.model) == 0 {
		t.model = nil // as in a taste that was learned
	}
	return err
}

// Likes reports whether a level has all that the taste asks for.
func (t *Taste) Likes(e Example) bool { return t.Score(e) == Perfect }

// Check returns an error if a taste that was read from a file can't be applied.
func (t *Taste) Check() error { return t.model.Check() }
