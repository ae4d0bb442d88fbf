package gate

import (
	"fmt"

	"cratemill/game"
	"cratemill/internal/near"
	"cratemill/internal/record"
	"cratemill/level"
)

// duplicates finds the levels that repeat another's rows or id. Its maps lead to places among the levels.
type duplicates struct {
	levels           []record.Level
	present, earlier map[record.Fingerprint]int
	ids              map[fileAndID]int
	shapes           *near.Index[int]
}

type fileAndID struct{ file, id string }

func newDuplicates(own game.Game, levels []record.Level) duplicates {
	d := duplicates{
		levels: levels, present: map[record.Fingerprint]int{}, earlier: map[record.Fingerprint]int{},
		ids: map[fileAndID]int{}, shapes: &near.Index[int]{},
	}
	for i, l := range levels {
		for _, drawing := range l.EarlierDrawings(l.Legend) {
			d.earlier[record.FingerprintOfDrawing(own, drawing)] = i
		}
	}
	return d
}

// faults must be called for each level in turn.
func (d duplicates) faults(i int) (faults []Fault) {
	l := d.levels[i]
	if first, taken := d.ids[fileAndID{l.File, l.ID}]; !taken {
		d.ids[fileAndID{l.File, l.ID}] = i
	} else if l.ID != "" && l.Text != nil { // a game's own ids are its own business
		faults = append(faults, faultOf(DuplicateID, "has the same id as level %d", d.levels[first].Index))
	}
	if l.Puzzle == nil {
		return faults
	}
	mark := record.FingerprintOf(l.Puzzle)
	if first, taken := d.present[mark]; taken {
		return append(faults, faultOf(Duplicate, "duplicate of %s", d.name(first)))
	}
	d.present[mark] = i
	if edited, taken := d.earlier[mark]; taken && edited != i {
		faults = append(faults, faultOf(Duplicate, "duplicate of an earlier board of %s", d.name(edited)))
	}
	return faults
}

// nearCopy returns a remark if a level is nearly the same as one that it was called for before.
func (d duplicates) nearCopy(i int, rules level.Rules, solution string) (remarks []string) {
	shape, compared := near.ShapeOfLevel(&d.levels[i], d.levels[i].Puzzle, rules, solution)
	if !compared {
		return nil
	}
	if first, found := d.shapes.Find(shape); found {
		remarks = []string{"it is a near copy of " + d.name(first)}
	}
	d.shapes.Add(shape, i)
	return remarks
}

func (d duplicates) name(i int) string {
	l := d.levels[i]
	name := fmt.Sprintf("level %d", l.Index)
	if l.ID != "" {
		name += " (" + l.ID + ")"
	}
	if l.File != "" {
		name += " of " + l.File
	}
	return name
}
