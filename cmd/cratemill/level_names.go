package main

import (
	"cmp"
	"errors"
	"fmt"

	"cratemill/level/format"
)

// where names a level in a message, safely: `pack.xsb:12: level 3 "Title"`.
func (f levelFile) where(l format.Level) string { return f.whereAt(l, l.Line) }

var errInvalid = errors.New("it is no level under these rules")

// whyInvalid names an invalid level, with the line at fault and the cause.
func (f levelFile) whyInvalid(l format.Level) string {
	if fault, ok := errors.AsType[*format.Error](l.Err); ok {
		return f.whereAt(l, fault.Line) + ": " + plain(fault.Cause)
	}
	return f.where(l) + ": " + plain(cmp.Or(l.Err, errInvalid).Error())
}

func (f levelFile) whereAt(l format.Level, line int) string {
	return fmt.Sprintf("%s:%d: %s", plain(f.name), line, levelName(l))
}

// levelName returns `level 3`, with the id and the title if there are any.
func levelName(l format.Level) string {
	name := fmt.Sprintf("level %d", l.Index)
	if l.ID != "" {
		name += " (" + l.ID + ")"
	}
	if l.Title != "" {
		name += ` "` + l.Title + `"`
	}
	return plain(name)
}

// levelLabel is levelName, after the level's file if several were read.
func levelLabel(l format.Level) string {
	if l.File == "" {
		return levelName(l)
	}
	return plain(l.File) + ": " + levelName(l)
}
