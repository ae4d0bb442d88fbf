package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cratemill/internal/grid"
	"cratemill/internal/record"
)

// A reader says which of its settings may settle a fault. This file words those as flags.

// fixAdvice has the words for the settings that are more than a way to read a value. Each takes the flag.
var fixAdvice = map[string]string{
	"EdgeIsWall":  "if the edge of the grid stops the player, say so with %s",
	"SpareCrates": "if crates may be left over, say so with %s",
	"RowFirst":    "%s say how a file counts",
	"Legend":      "%s names a game's symbols, and 'cratemill init' works them out",
	"Encoding":    "%s names the file's encoding",
}

// adviceFor returns what to add to a message, such as " (to read it, give --par-key best)", or nothing.
func adviceFor(fixes []record.Fix) string {
	if len(fixes) == 0 {
		return ""
	}
	flags := make([]string, len(fixes))
	for i, fix := range fixes {
		flags[i] = "--" + strings.Join(grid.Words(fix.Setting), "-")
		if fix.Value != "" {
			flags[i] += " " + shellWord(fix.Value)
		}
	}
	advice, isSpecial := fixAdvice[fixes[0].Setting]
	if fixes[0].Setting == "Legend" && fixes[0].Value != "" {
		advice = "%s names it, with a tile such as wall or ice for TILE"
	}
	if !isSpecial {
		advice = "to read it, give %s"
	}
	return " (" + fmt.Sprintf(advice, strings.Join(flags, " or ")) + ")"
}

// withAdvice adds to an error the flags that its faults name.
func withAdvice(err error) error {
	if advice := adviceIn(err); advice != "" {
		return fmt.Errorf("%w%s", err, advice)
	}
	return err
}

func adviceIn(err error) (advice string) {
	switch err := err.(type) { //nolint:errorlint // it walks the whole tree, where errors.As stops at the first
	case *record.Error:
		return adviceFor(err.Fixes)
	case interface{ Unwrap() error }:
		return adviceIn(err.Unwrap())
	case interface{ Unwrap() []error }:
		for _, inner := range err.Unwrap() {
			advice += adviceIn(inner)
		}
	}
	return advice
}

// nameFlags adds the flags to the cause of each of a pack's doubts and invalid levels, and to its last warning if
// that is about its encoding.
func nameFlags(pack *record.Pack) {
	if pack.Garbled {
		pack.Warnings[len(pack.Warnings)-1] += adviceFor([]record.Fix{{Setting: "Encoding"}})
	}
	for i := range pack.Doubts {
		doubt := &pack.Doubts[i]
		at := slices.Index(pack.Warnings, doubt.String())
		doubt.Cause, doubt.Fixes = doubt.Cause+adviceFor(doubt.Fixes), nil
		if at >= 0 {
			pack.Warnings[at] = doubt.String()
		}
	}
	for _, l := range pack.Levels {
		if fault, ok := errors.AsType[*record.Error](l.Err); ok {
			fault.Cause, fault.Fixes = fault.Cause+adviceFor(fault.Fixes), nil
		}
	}
}
