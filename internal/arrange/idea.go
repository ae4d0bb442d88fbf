package arrange

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cratemill/game"
	"cratemill/internal/collection"
	"cratemill/internal/motif"
	"cratemill/internal/record"
	"cratemill/internal/tile"
	"cratemill/level"
)

// idea is a thing that a player has to meet for a first time.
type idea struct {
	kind ideaKind
	name string
	// uses counts the levels that need a motif, and fewest is the least number of motifs that one of them needs.
	uses, fewest int
	// isWords marks a theme that stands for several of a game's rules. No level lists it among its ideas.
	isWords bool
}

// ideaKind is lower for the ideas that are more important to teach.
type ideaKind int

const (
	basicIdea ideaKind = iota
	tileIdea
	motifIdea
	// ruleIdea is a motif of a game with its own rules.
	ruleIdea
)

var (
	pushing       = &idea{name: "pushing"}
	severalCrates = &idea{name: "several crates"}
)

// The longest pars of the level that opens a game, of the one that brings in a second crate, and of any other that
// may pass for a lesson.
const (
	openingPar     = 5
	secondCratePar = 12
	lessonPar      = 25
)

func basicsOf(crates int) []*idea {
	if crates > 1 {
		return []*idea{pushing, severalCrates}
	}
	return []*idea{pushing}
}

// tileKinds are named as the generator names them. A door and its plate are one kind, as are the two ices.
var tileKinds = []struct {
	name string
	isOn func(*level.Board) bool
}{
	{"ice", hasGround(tile.GroundIce, tile.GroundCrateIce)},
	{"hole", hasGround(tile.GroundHole)},
	{"pit", hasGround(tile.GroundPit)},
	{"fragile", hasGround(tile.GroundFragile)},
	{"arrow", hasGround(tile.GroundArrow)},
	{"gate", hasGround(tile.GroundGate)},
	{"door", hasGround(tile.GroundDoor)},
	{"color", func(b *level.Board) bool { return len(b.Colors()) > 0 }},
}

func hasGround(grounds ...tile.Ground) func(*level.Board) bool {
	return func(b *level.Board) bool { return slices.ContainsFunc(grounds, b.Has) }
}

func (c *catalog) tilesOn(b *level.Board) (tiles []*idea) {
	if b.Classic() {
		return nil
	}
	for _, kind := range tileKinds {
		if kind.isOn(b) {
			tiles = append(tiles, c.idea(tileIdea, kind.name))
		}
	}
	return tiles
}

func (c *catalog) idea(kind ideaKind, name string) *idea {
	if c.ideas[name] == nil {
		c.ideas[name] = &idea{kind: kind, name: name}
	}
	return c.ideas[name]
}

func (c *catalog) motif(name string) *idea {
	if _, err := motif.Parse(name); err != nil {
		return c.idea(ruleIdea, name)
	}
	return c.idea(motifIdea, name)
}

// note counts a level that needs so many motifs, of which this is one.
func (i *idea) note(motifs int) {
	i.uses++
	i.fewest = min(cmp.Or(i.fewest, motifs), motifs)
}

// Themes returns what a world of the collection's game can have as its theme: the tiles and motifs of Sokoban, or
// those of a game's own rules that some level needs.
func Themes(c *collection.Collection) (names []string) {
	if c.Game == nil {
		for _, kind := range tileKinds {
			names = append(names, kind.name)
		}
		for _, m := range motif.All() {
			names = append(names, string(m))
		}
		return names
	}
	for _, l := range c.Levels {
		for _, m := range l.Measures.Motifs {
			if !slices.Contains(names, string(m)) {
				names = append(names, string(m))
			}
		}
	}
	return names
}

// themeNamed returns the theme that is meant, as the order is to remember it. A game's own rule may be given by its
// line, which can change, and several rules by words that they share.
func themeNamed(c *collection.Collection, name string) (string, error) {
	if own, hasRules := c.Game.(game.Ruled); hasRules {
		rules, err := motif.Motif(name).Among(own.Rules())
		if len(rules) == 1 {
			return rules[0].Name, nil
		}
		return strings.ToLower(name), err
	}
	known := Themes(c)
	at := slices.IndexFunc(known, func(theme string) bool { return strings.EqualFold(theme, name) })
	if at < 0 {
		return "", fmt.Errorf("a theme is one of %s, not %.40q", strings.Join(known, ", "), name)
	}
	return known[at], nil
}

// theme returns the idea with a name, or nil for no name.
func (c *catalog) theme(name string) *idea {
	if name == "" {
		return nil
	}
	name = strings.ToLower(name)
	if c.Game != nil && c.ideas[name] == nil {
		return c.words(name)
	}
	for _, kind := range tileKinds {
		if kind.name == name {
			return c.idea(tileIdea, name)
		}
	}
	return c.motif(name)
}

// words returns the idea of all the rules that have some words.
func (c *catalog) words(text string) *idea {
	i := c.idea(ruleIdea, text)
	i.isWords = true
	for _, l := range c.Levels {
		if l.Status != record.Rejected && l.Measures.Has(motif.Motif(text)) {
			i.note(len(l.Measures.Motifs))
		}
	}
	return i
}

func (e *entry) countIdeas() {
	for _, i := range e.ideas {
		switch i.kind {
		case tileIdea:
			e.tiles++
		case motifIdea, ruleIdea:
			e.motifs++
		}
	}
}

func (e *entry) has(i *idea) bool {
	return slices.Contains(e.ideas, i) || i.isWords && e.Measures.Has(motif.Motif(i.name))
}

// mayHave is also true of any motif, for a level whose motifs are unknown.
func (e *entry) mayHave(i *idea) bool {
	return e.has(i) || i.kind >= motifIdea && e.Measures.Motifs == nil
}

// shows reports whether a level shows an idea alone. A game's own rule may never come alone, so for that it is enough
// that no level shows it with fewer others.
func (e *entry) shows(i *idea) bool {
	switch {
	case !e.has(i):
		return false
	case i == pushing:
		return e.crates == 1 && e.par <= openingPar
	case i == severalCrates:
		return e.crates == 2 && e.par <= secondCratePar
	case i.kind == tileIdea:
		return e.tiles == 1
	case i.kind == ruleIdea:
		return e.motifs <= i.fewest
	}
	return e.motifs == 1
}

// teaches reports whether a level can open the world that has an idea as its theme.
func (e *entry) teaches(i *idea) bool { return e.shows(i) && (e.isLesson || e.par <= lessonPar) }
