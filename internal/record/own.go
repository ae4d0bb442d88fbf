package record

import (
	"reflect"
	"strings"
)

// KeyBeforeImport returns the name that one of a level's own keys had in the maker's file. A key such as "note", which
// is one of ours too, is kept as "ownNote".
func KeyBeforeImport(key string) string {
	rest, isMoved := strings.CutPrefix(key, "own")
	if !isMoved {
		return key
	}
	for field := range reflect.TypeFor[Level]().Fields() {
		ours, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if len(ours) > 1 && rest == strings.ToUpper(ours[:1])+ours[1:] {
			return ours
		}
	}
	return key
}
