package collection

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"cratemill/internal/jsonedit"
	"cratemill/internal/record"
	"cratemill/level"
)

// upgrade brings the file of an earlier release up to this version. Each version took keys that had been free for
// people's own use. Where a person's value stands under such a key, it moves aside: "order" becomes "ownOrder".
func (p *parser) upgrade() {
	if p.version >= version {
		return
	}
	moveAside(p.outer, "order")
	moveAside(p.outer, "game")

	var legend level.Legend
	if p.decode("legend", &legend) != nil || p.version == 1 && isOwnLegend(legend, p.Levels...) {
		moveAside(p.outer, "legend")
	}
	for i, l := range p.Levels {
		if p.version == 1 && isOwnLegend(l.Legend, l) {
			object := jsonedit.Split(l.Text)
			moveAside(object, "legend")
			moved, _ := decodeLevel(object.Join(), l.Line) // it was read a moment ago
			*p.Levels[i] = *moved
		}
	}
}

// isOwnLegend reports whether a legend names no tiles of ours, and no level needs it to.
func isOwnLegend(legend level.Legend, levels ...*record.Level) bool {
	return legend.Check() != nil && !slices.ContainsFunc(levels, func(l *record.Level) bool {
		_, err := level.ParseGrid(l.Rows)
		return err != nil
	})
}

// moveAside renames a member that holds a person's own value, if the object has it.
func moveAside(object jsonedit.Container, key string) {
	item := object.Member(key)
	if item == nil {
		return
	}
	for object.Member(key) != nil {
		key = "own" + strings.ToUpper(key[:1]) + key[1:]
	}
	item.Rename(key)
}

// withVersion returns the outer object as this version's.
func (p *parser) withVersion(outer []byte) []byte {
	if p.version == version {
		return outer
	}
	return p.text.style.Patch(outer, []byte(`{"format":"cratemill"}`),
		fmt.Appendf(nil, `{"format":"cratemill","version":%d}`, version))
}

// OwnKeys returns a JSON object from a game's file as a level can keep it: each key that is also one of ours is moved
// aside.
func OwnKeys(object []byte) []byte {
	if len(object) == 0 {
		return nil
	}
	members := jsonedit.Split(object)
	for field := range reflect.TypeFor[record.Level]().Fields() {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && key != "-" {
			moveAside(members, key)
		}
	}
	return members.Join()
}
