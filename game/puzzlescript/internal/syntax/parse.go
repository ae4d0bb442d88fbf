package syntax

import (
	"slices"
	"strings"
)

// maxSource is the most bytes that a game's source may have.
const maxSource = 16 << 20

type section int

const (
	inPrelude section = iota
	inObjects
	inLegend
	inSounds
	inLayers
	inRules
	inWins
	inLevels
)

var headings = []string{"", "objects", "legend", "sounds", "collisionlayers", "rules", "winconditions", "levels"}

type parser struct {
	File
	section section
	// names has the line that defines each name.
	names map[string]int
	// expected is the part of an object that the next line holds.
	expected objectPart
	// level is the one that is being read.
	level Level
}

// Detect reports whether text is meant as a game, even a broken one: it has the heading OBJECTS, and further down
// COLLISIONLAYERS, or a background and LEVELS.
func Detect(text string) bool {
	lineEnd := "\n"
	if !strings.Contains(text, lineEnd) {
		lineEnd = "\r"
	}
	hasObjects, hasBackground := false, false
	for raw := range strings.SplitSeq(text, lineEnd) {
		code, _, _ := strings.Cut(raw, "(")
		code = strings.TrimFunc(code, isSpace)
		is := func(s section) bool { return len(code) == len(headings[s]) && strings.EqualFold(code, headings[s]) }
		if hasObjects && is(inLayers) || hasBackground && is(inLevels) {
			return true
		}
		hasBackground = hasBackground || hasObjects && strings.Contains(strings.ToLower(code), "background")
		hasObjects = hasObjects || is(inObjects)
	}
	return false
}

// Parse reads a game. Its errors are of type [*Error].
func Parse(source string) (*File, error) {
	if len(source) > maxSource {
		return nil, Errorf(0, "the source is larger than the limit of %d MiB", maxSource>>20)
	}
	p := parser{File: File{Settings: map[string]Setting{}}, names: map[string]int{}}
	s := scanner{source: source}
	for s.more() {
		if err := p.read(s.scan(p.isMessage)); err != nil {
			return nil, err
		}
	}
	p.endLevel()
	if s.depth > 0 {
		p.Unclosed = s.opened
	}
	switch {
	case p.section == inLevels:
		return &p.File, nil
	case p.Unclosed > 0:
		return nil, Errorf(p.Unclosed, "a comment opens with ( and never closes")
	}
	return nil, Errorf(s.number, "the source ends without the section %s", strings.ToUpper(headings[p.section+1]))
}

// isMessage reports whether code starts a message, in which a bracket opens no comment.
func (p *parser) isMessage(code string) bool {
	switch p.section {
	case inRules:
		return slices.Contains(ruleTokens(code), "message")
	case inLevels:
		return isLevelMessage(strings.TrimSpace(code))
	}
	return false
}

func (p *parser) read(l line) error {
	switch p.section {
	case inPrelude:
		p.Notes = append(p.Notes, l.notes...)
	case inLevels:
		if l.inComment && l.offset == p.LevelsEnd {
			p.endLevelsAt(l.next)
		}
		p.readLevelLine(l)
		return nil
	}
	if l.blank {
		p.expected = objectName
	}
	if l.code == "" {
		return nil
	}
	if l.code[0] == '=' && !l.stray {
		if len(words(strings.TrimLeft(l.code, "="))) > 0 {
			return Errorf(l.number, "only a comment may follow a row of = signs")
		}
		return nil
	}
	word, rest := cutWord(strings.ToLower(l.code))
	if next := section(slices.Index(headings, word)); next > inPrelude && !l.stray {
		return p.enter(next, rest, l)
	}
	return p.readEntry(l)
}

func (p *parser) enter(next section, rest string, l line) error {
	name := strings.ToUpper(headings[next])
	switch {
	case next <= p.section:
		return Errorf(l.number, "the section %s comes a second time", name)
	case next > p.section+1:
		return Errorf(l.number, "the section %s must come before %s, even if it is empty",
			strings.ToUpper(headings[p.section+1]), name)
	case len(words(rest)) > 0:
		return Errorf(l.number, "only a comment may follow the heading %s", name)
	case len(p.Loops) > 0 && p.Loops[len(p.Loops)-1].End == 0:
		return Errorf(p.Loops[len(p.Loops)-1].Start, "this startloop has no endloop")
	}
	p.section = next
	p.endLevelsAt(l.next)
	return nil
}

func (p *parser) readEntry(l line) error {
	switch {
	case p.section == inObjects:
		return p.readObjectLine(l)
	case p.section == inLegend:
		return p.readDefinition(l)
	case p.section == inSounds:
		return p.readSound(l)
	case p.section == inLayers:
		return p.readLayer(l)
	case p.section == inWins:
		return p.readWin(l)
	case l.stray:
		return nil
	case p.section == inRules:
		return p.readRule(l)
	}
	return p.readSetting(l)
}

// define takes a name into use.
func (p *parser) define(name string, line int) error {
	if p.names[name] > 0 {
		return Errorf(line, "the name %q is already in use, on line %d", name, p.names[name])
	}
	p.names[name] = line
	return nil
}

// known returns an error unless all the names are defined above.
func (p *parser) known(line int, names ...string) error {
	for _, name := range names {
		if p.names[name] == 0 {
			return Errorf(line, "%q is neither an object nor defined in the legend above", name)
		}
	}
	return nil
}
