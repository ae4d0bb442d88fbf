package order_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"cratemill/internal/collection"
	. "cratemill/internal/fixture"
	"cratemill/internal/order"
	"cratemill/internal/record"
)

// worldsOf reads "ab cd" as two worlds of two levels, and "ab:Ice" as a world with a name.
func worldsOf(text string) (worlds []record.World) {
	for world := range strings.FieldsSeq(text) {
		ids, name, _ := strings.Cut(world, ":")
		worlds = append(worlds, record.World{Name: name, Levels: strings.Split(ids, "")})
	}
	return worlds
}

func TestAnUndoKeepsLaterChangesOrIsRefused(t *testing.T) {
	for _, test := range []struct{ before, after, now, want string }{
		{"ab cd", "ba cd", "ba cd", "ab cd"},
		{"ab cd", "ba cd", "ba dc", "ab dc"},
		{"ab cd", "ba cd", "ba:Ice cd", "ab:Ice cd"},
		{"ab cd", "ab:Ice cd", "ba:Ice cd", "ba cd"},
		{"ab", "ab cd", "ab cd", "ab"},
		{"aab", "ab", "ab", "aab"},
		{"ab cd", "ba cd", "bae cd", ""},
		{"ab cd", "ab:Ice cd", "ab:Snow cd", ""},
		{"ab cd", "a cd", "a cdb", ""},
		{"ab", "ab cd", "ab dc", ""},
		{"ab cd", "ba cd", "cd", ""},
	} {
		o := order.Of(&collection.Collection{Order: worldsOf(test.now)})
		err := o.Undo(worldsOf(test.before), worldsOf(test.after))
		if test.want == "" && !errors.Is(err, order.ErrOvertaken) {
			t.Errorf("%+v is not refused: %v", test, err)
		}
		if test.want != "" && (err != nil || fmt.Sprint(o.Worlds) != fmt.Sprint(worldsOf(test.want))) {
			t.Errorf("%+v gives %v, %v", test, o.Worlds, err)
		}
	}
}

func TestAnEditReachesTheCollectionOnlyWhenSaved(t *testing.T) {
	c := Must(collection.Parse([]byte(CollectionOf(Two+`, "id": "a", "par": 2`, Three+`, "id": "b", "par": 3`))))
	c.SetOrder(worldsOf("ab"))
	o := order.Of(c)
	Check(t, o.Move(Must(o.PlaceOf("a")), 2, order.End))
	Check(t, o.SetTitle("b", "Three"))
	if got := fmt.Sprint(c.Order[0].Levels, c.Levels[1].Title, c.WorldOf(c.Levels[0])); got != "[a b]1" {
		t.Errorf("before saving: %s", got)
	}
	changed := o.Save()
	got := fmt.Sprint(c.Order[0].Levels, c.Levels[1].Title, c.WorldOf(c.Levels[0]), IDsOf(changed))
	if got != "[b]Three2b" {
		t.Errorf("after saving: %s", got)
	}
}
