package syntax

import "strings"

// SpriteSide is the width and the height of a sprite.
const SpriteSide = 5

type objectPart int

const (
	objectName objectPart = iota
	objectColours
	objectSprite
)

var colourNames = strings.Fields(`black white grey darkgrey lightgrey gray darkgray lightgray red darkred lightred brown
	darkbrown lightbrown orange yellow green darkgreen lightgreen blue lightblue darkblue purple pink transparent`)

// leadingColour returns the colour that text starts with, if any. No space need follow it.
func leadingColour(text string) string {
	if code, found := strings.CutPrefix(text, "#"); found {
		digits := len(code) - len(strings.TrimLeft(code, "0123456789abcdef"))
		if digits < len("rgb") {
			return ""
		}
		return text[:1+min(digits, len("rrggbb"))/3*3]
	}
	for _, name := range colourNames {
		if strings.HasPrefix(text, name) {
			return name
		}
	}
	return ""
}

// IsColour reports whether text is a colour's name, or its code as #rgb or #rrggbb.
func IsColour(text string) bool { return text != "" && leadingColour(text) == text }

func (p *parser) readObjectLine(l line) error {
	code := strings.Join(words(l.code), " ")
	if p.expected == objectName {
		return p.readObjectName(code, l.number)
	}
	object := &p.Objects[len(p.Objects)-1]
	switch {
	case p.expected == objectColours:
		p.expected = objectSprite
		return readColours(object, code, l.number)
	case object.Sprite == nil && !isPixel(code[0]):
		return p.readObjectName(code, l.number)
	}
	return p.readSpriteRow(object, code, l.number)
}

func (p *parser) readObjectName(code string, line int) error {
	name, rest := cutWord(code)
	if name == "" {
		return nil // PuzzleScript only warns of such a line, which is often a sprite's sixth row
	}
	if err := p.define(name, line); err != nil {
		return err
	}
	p.Objects = append(p.Objects, Object{Line: line, Name: name})
	p.expected = objectColours
	return p.readSynonyms(rest, line)
}

// readSynonyms gives further names to the last object.
func (p *parser) readSynonyms(code string, line int) error {
	for _, name := range strings.Fields(code) {
		if err := p.define(name, line); err != nil {
			return err
		}
		p.Legend = append(p.Legend, Definition{Line: line, Name: name, Of: []string{p.Objects[len(p.Objects)-1].Name}})
		p.expected = objectColours
	}
	return nil
}

func readColours(object *Object, code string, line int) error {
	const mostColours = 10
	for code != "" {
		found := leadingColour(code)
		if found == "" {
			return Errorf(line, "expected a colour for %q, and found %q", object.Name, strings.Fields(code)[0])
		}
		object.Colours = append(object.Colours, found)
		if len(object.Colours) > mostColours {
			return Errorf(line, "%q has more than %d colours", object.Name, mostColours)
		}
		code = strings.TrimSpace(code[len(found):])
	}
	return nil
}

func isPixel(char byte) bool { return char == '.' || '0' <= char && char <= '9' }

func (p *parser) readSpriteRow(object *Object, code string, line int) error {
	var row []byte
	for ; code != "" && len(row) < SpriteSide; code = strings.TrimSpace(code[1:]) {
		if !isPixel(code[0]) {
			return Errorf(line, "the sprite of %q may have only digits and dots, and has %q", object.Name, code)
		}
		if code[0] != '.' && int(code[0]-'0') >= len(object.Colours) {
			return Errorf(line, "the sprite of %q uses colour %c, but its colours count from 0 to %d",
				object.Name, code[0], len(object.Colours)-1)
		}
		row = append(row, code[0])
	}
	object.Sprite = append(object.Sprite, string(row))
	if len(object.Sprite) == SpriteSide && len(row) == SpriteSide {
		p.expected = objectName
		return p.readSynonyms(code, line) // that is what PuzzleScript makes of a last row that is too long
	}
	if code != "" && !isPixel(code[0]) {
		return Errorf(line, "the sprite of %q may have only digits and dots, and has %q", object.Name, code)
	}
	return nil
}
