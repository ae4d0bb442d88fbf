package collection_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"cratemill/internal/collection"
	. "cratemill/internal/fixture"
	"cratemill/internal/gate"
	"cratemill/internal/prove"
	"cratemill/internal/recompute"
	"cratemill/internal/record"
	"cratemill/level"
)

func TestDuplicatesAndEdits(t *testing.T) {
	c := collection.New()
	first, second := Must(AddCorridor(c, 1)), Must(AddCorridor(c, 2))
	first.Judge(record.Accepted)
	id := first.ID
	b, proof := Corridor(3)
	Check(t, prove.Edit(c, first, b, level.Rules{}, proof))
	if first.ID != id || *first.Par != 3 || !first.Changed || first.Status != record.Accepted || len(first.Earlier) != 1 {
		t.Errorf("after the edit: %+v", first)
	}
	WantError(t, prove.Edit(c, second, b, level.Rules{}, proof), "duplicate of "+id)

	c = Must(collection.Parse(bytes.Join(Must(c.Encode(c.Levels)), nil)))
	_, err := prove.Add(c, Must(level.Parse([]string{"###", "#.#", "#$#", "#@#", "###"})), level.Rules{}, proof)
	WantError(t, err, "duplicate of "+id)
	_, err = prove.Add(c, b, level.Rules{Pull: true}, proof)
	WantError(t, err, "rules are (moves), not (moves, pull)")
	if _, err = c.Find("absent"); !errors.Is(err, collection.ErrNoLevel) {
		t.Errorf("got %v, want ErrNoLevel", err)
	}
}

func TestAWholeNumberWithAPointLeavesTheBoardAlone(t *testing.T) {
	if c := Must(collection.Parse([]byte(CollectionOf(Two + `, "par": 2.0`)))); FaultsIn(t, c, gate.Gate{NeedsPar: true}) != "" {
		t.Errorf("the level is read as %+v", c.Levels[0])
	}
}

func TestALevelsLegendGoesBeforeTheFiles(t *testing.T) {
	text := `{"format": "cratemill", "version": 2, "legend": {"~": "ice"}, "levels": [
		{` + Icy + `}, {` + Icy + `, "legend": {"~": "floor"}}, {` + Icy + `, "legend": {"~": "lava"}}]}`
	c := Must(collection.Parse([]byte(text)))
	changes := Must(recompute.Collection(t.Context(), c, prove.Options{}))
	if changes[0].Result.Par != 1 || changes[1].Result.Par != 4 || !strings.Contains(changes[2].Level.Err.Error(), "lava") {
		t.Errorf("got %+v", changes)
	}
}
