package guess

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cratemill/internal/grid"
	"cratemill/internal/lazy"
)

// passage is a stretch of a game's code or comments that gives names to several symbols.
type passage struct {
	mentions []mention
	// isHint is set where the names stand beside the symbols, and aren't said to be theirs.
	isHint bool
}

type mention struct {
	symbol, name string
	// renames is set for a constant such as GEM = '*'. Under any name, its symbol no longer means what it does in XSB.
	renames bool
}

const (
	symbolPattern = `(?:'([^'\\]|\d\d)'|"([^"\\]|\d\d)"|(-?\d\d?\b|[^\s'",;()\[\]{}]))`
	wordsPattern  = `['"]?(?P<name>[A-Za-z]{2,}(?:(?:[_ .]|::)[A-Za-z]{2,}){0,4}|\p{Han}{1,6})`
)

// These match one mention. They have a group called name, and the other groups are for the symbol.
var (
	// constant matches `WALL = 1`, `wall: "w"`, `WALL: u8 = 1` and `#define WALL 1`.
	constant = lazy.Regexp(`\b(?P<name>[A-Za-z][A-Za-z_]{2,30})['"\]]?(?:(?: *: *\w+)? *:?=>?| *:|[ \t]) *` +
		symbolPattern + `(?:[ \t]*(?:[,;})\r\n]|//|/\*|--|#|$))`)
	// meaning matches `1: "wall"` and `2 = player start`.
	meaning = lazy.Regexp(`(?m)(?:^|[\s,;{(，]|//|--)\[?` + symbolPattern + `\]? *(?:=>?|:|：|-+>?) *` + wordsPattern)
	// remark matches the parts of `# wall, @ player`.
	remark = lazy.Regexp(`(?m)(?:^|[,;:，]|//|--|[#*] )[ \t]*` + symbolPattern + ` +(?:is )?` + wordsPattern)
	// branch matches `case 'b': crates.add(` up to the next test of a symbol, and arm `'b' => Tile::Crate`.
	branch = lazy.Regexp(`(?:case |===? ?)` + symbolPattern +
		`(?:\)|:| then| \{)[\s{:]*(?P<name>(?:[^=:\n]|= |::){3,60})`)
	arm = lazy.Regexp(symbolPattern + ` *=> *[\s{]*(?P<name>[^\n,]{3,60})`)
)

var quotedOptional = lazy.Regexp(`['"][` + strings.ReplaceAll(grid.OptionalSymbols, "-", `\-`) + `]['"]`)

// These match a whole passage, whose names are numbered in order.
var (
	enum = lazy.Regexp(`\benum\b[\w\s:]{0,60}\{([^{}]+)\}|\bconst \(\s*(\w+[ \w]*= iota[^()]+)\)`)
	// assignment matches `FLOOR, WALL, GOAL = range(3)` and `FLOOR, WALL, GOAL = " ", "#", "."`.
	assignment = lazy.Regexp(`((?:\w+, *){2,}\w+)\)? *= *\(?([^\n]+)`)
	// wordList matches `["floor", "wall", "goal"]`.
	wordList = lazy.Regexp(`[\[{(]((?:\s*['"][A-Za-z][\w. -]+['"]\s*,?){3,20})\s*[\]})]`)
	comment  = lazy.Regexp(`//.*|/\*.*\*/|#.*`)
	value    = lazy.Regexp(symbolPattern + `\s*(?:,|\)|$|;|--|#)`)
)

func passagesIn(text string) []passage {
	return slices.Concat(enumsIn(text), assignmentsIn(text), wordListsIn(text),
		runsOf(constant(), text, false), runsOf(meaning(), text, false), runsOf(remark(), text, false),
		runsOf(branch(), text, true), runsOf(arm(), text, true))
}

// runsOf makes a passage of each run of matches that lie close together.
func runsOf(pattern *regexp.Regexp, text string, isHint bool) (passages []passage) {
	mostApart := 3 // lines
	if isHint {
		mostApart = 10
	}
	nameGroup, last := pattern.SubexpIndex("name"), 0
	for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
		var m mention
		for group := 1; 2*group < len(match); group++ {
			switch start, end := match[2*group], match[2*group+1]; {
			case group == nameGroup:
				m.name = text[start:end]
			case start >= 0:
				m.symbol = text[start:end]
			}
		}
		m.renames = pattern == constant() && quotedOptional().MatchString(text[match[0]:match[1]])
		if tileNamed(m.name, true) == 0 && !m.renames {
			continue
		}
		if passages == nil || strings.Count(text[last:match[0]], "\n") > mostApart {
			passages = append(passages, passage{isHint: isHint})
		}
		run := &passages[len(passages)-1]
		run.mentions, last = append(run.mentions, m), match[1]
	}
	return passages
}

func enumsIn(text string) (passages []passage) {
	for _, match := range enum().FindAllStringSubmatch(text, -1) {
		var p passage
		number, members := 0, comment().ReplaceAllString(match[1]+match[2], "")
		for member := range strings.FieldsFuncSeq(members,
			func(char rune) bool { return char == ',' || char == '\n' }) {
			name, stated, isStated := strings.Cut(member, "=")
			given, err := strconv.Atoi(strings.TrimSpace(stated))
			if isStated && err != nil && strings.TrimSpace(stated) != "iota" {
				break // the rest are not known to be numbered in order
			}
			if isStated {
				number = given
			}
			if words := strings.Fields(name); len(words) > 0 {
				p.mentions = append(p.mentions, mention{symbol: strconv.Itoa(number), name: words[0]})
				number++
			}
		}
		passages = append(passages, p)
	}
	return passages
}

func assignmentsIn(text string) (passages []passage) {
	for _, match := range assignment().FindAllStringSubmatch(text, -1) {
		names, values := strings.Split(match[1], ","), value().FindAllStringSubmatch(strings.TrimSpace(match[2]), -1)
		switch {
		case strings.HasPrefix(match[2], "range("+strconv.Itoa(len(names))+")"):
			passages = append(passages, numbered(names, false))
		case len(values) >= len(names):
			var p passage
			for i, name := range names {
				p.mentions = append(p.mentions, mention{symbol: strings.Join(values[i][1:], ""), name: name})
			}
			passages = append(passages, p)
		}
	}
	return passages
}

// wordListsIn gives hints, since such a list need not be in the order of the symbols.
func wordListsIn(text string) (passages []passage) {
	for _, match := range wordList().FindAllStringSubmatch(text, -1) {
		passages = append(passages, numbered(strings.Split(match[1], ","), true))
	}
	return passages
}

func numbered(names []string, isHint bool) passage {
	p := passage{isHint: isHint}
	for i, name := range names {
		p.mentions = append(p.mentions, mention{symbol: strconv.Itoa(i), name: name})
	}
	return p
}

// nearTileWords empties the lines of a text that are far from any word for a tile, which saves the patterns most of
// their work. The lines of an enum stay.
func nearTileWords(text string) string {
	const longestLine, near = 2000, 2
	lines := strings.Split(text, "\n")
	keep, inEnum := make([]bool, len(lines)+near), false
	for i, line := range lines {
		inEnum = inEnum || strings.Contains(line, "enum") || strings.Contains(line, "const (")
		keep[i] = keep[i] || inEnum
		inEnum = inEnum && !strings.Contains(line, "}") && line != ")"
		if len(line) <= longestLine && (tileNamed(line, true) != 0 || quotedOptional().MatchString(line)) {
			for other := max(i-near, 0); other <= i; other++ {
				keep[other] = true
			}
		}
	}
	for i := range lines {
		if !keep[i] || len(lines[i]) > longestLine {
			lines[i] = ""
		}
	}
	return strings.Join(lines, "\n")
}
