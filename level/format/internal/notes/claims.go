package notes

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"cratemill/internal/lazy"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/level/format/internal/draft"
)

var (
	// keyedCount matches a whole line such as "Best: 33", "minMoves=33", "moves,33" or "Moves/Pushes: 33/8".
	keyedCount = lazy.Regexp(`^(\pL[\pL_ ()./-]{0,39}?) *[:=,;] *(\[?\d[\d ,/]*\]?(?: ?moves?)?)$`)
	// wordedCount matches "par 12", "Moves: 33" or "33 moves" anywhere in a line, but not the title "First steps 2".
	wordedCount = lazy.Regexp(
		`(?i)\b(par|moves|pushes|steps *[:=])(?: is| of)? *[:=]? *(\d+)\b|\b(\d+) ?(moves|pushes|steps)\b`)
	// looseParLine matches a line like those with no colon, which may be a title under any other key.
	looseParLine = lazy.Regexp(
		`(?i)^(par|optimal|optimum|best|record|shortest|minimum|limit|steps) +(\d+(?: moves?)?)$`)
	// onlyNumbers matches a value that has one whole number or several, and no other word than their unit.
	onlyNumbers = lazy.Regexp(`^[\[(]?\d+(\.0+)?([ ,;/|]+\d+(\.0+)?)*[\])]?( ?(moves?|steps?|push(es)?))?$`)
	// noPar matches what people write for a par that they don't know yet.
	noPar       = lazy.Regexp(`(?i)^([\s?.–—-]*|n/?a|none|null|nil|tbd|todo|unknown)$`)
	wholeNumber = lazy.Regexp(`(\d+)(?:\.0+)?`)
	parValue    = lazy.Regexp(`^(\d{1,9})(?:[.,]0{1,2})?(?: ?moves?| (push)(?:es)?)?(?: \((.*)\))?$`)
)

// CutCount reads a line that is only a key and a number or several, such as "Best: 33".
func CutCount(text string) (key, value string, ok bool) {
	if len(text) > 2*longestKey || !hasLettersAndDigits(text) {
		return "", "", false
	}
	match := keyedCount().FindStringSubmatch(text)
	if match == nil {
		match = looseParLine().FindStringSubmatch(text)
	}
	if match == nil {
		return "", "", false
	}
	return match[1], strings.TrimRight(match[2], ", "), true
}

// hasLettersAndDigits spares most lines the patterns, which are slow.
func hasLettersAndDigits(text string) bool {
	return strings.ContainsFunc(text, unicode.IsDigit) && strings.ContainsFunc(text, unicode.IsLetter)
}

// CountsIn returns what may be a number of moves in a line of free text, such as "Level 3 (33 moves)".
func CountsIn(text string, line int) (found Notes) {
	const longestLine, mostCounts = 1000, 8
	if len(text) > longestLine || !hasLettersAndDigits(text) {
		return nil
	}
	if key, value, ok := CutCount(text); ok {
		return Notes{{key, value, line}}
	}
	for _, match := range wordedCount().FindAllStringSubmatch(text, mostCounts) {
		found = append(found, Note{strings.TrimRight(match[1], " :=") + match[4], match[2] + match[3], line})
	}
	return found
}

// readClaims reads the par and the move limits, and doubts every other number that may be one, or a cell.
func (ns Notes) readClaims(b *draft.Builder, l *record.Level) {
	isPar := func(n Note) bool { return b.Layout.IsParKey(n.Key) }
	if !slices.ContainsFunc(ns, isPar) && ns.Get("par") == "" && ns.Get("bounds") == "" {
		ns = append(slices.Clip(ns), ns.countsInText(b.Layout)...)
	}
	if !slices.ContainsFunc(ns, isPar) {
		// A project's key is for its own files, and ours always say "Par".
		isPar = func(n Note) bool { return standardKey(n.Key) == "par" }
	}
	var others Notes
	for _, n := range ns {
		switch {
		case isPar(n):
			readPar(b, l, n)
		case b.Layout.IsLimitKey(n.Key):
			readLimits(b, l, n)
		case n.placesTiles():
			b.DoubtOnce(record.Unread, n.Line, nil,
				fmt.Sprintf("%.40q seems to be tiles that are given by their coordinates, and is not read", n.Key))
		case standardKey(n.Key) != "par" && n.counts() != nil:
			others = append(others, n)
		}
	}
	if l.Par != nil && l.ParRules == nil {
		l.ParRules = ns.Rules()
	}
	for _, n := range others {
		mayClaim := func(count int) bool {
			repeatsPar := l.Par != nil && *l.Par == count
			return !repeatsPar && draft.MayClaim(n.Key, count, len(b.Levels)+1, l.Par != nil)
		}
		if slices.ContainsFunc(n.counts(), mayClaim) {
			b.DoubtNumber(n.Line, n.Key)
		}
	}
}

// countsInText returns the counts of moves that stand among other words, as in "Comment: it takes 33 moves".
func (ns Notes) countsInText(layout draft.Layout) (found Notes) {
	for _, n := range ns {
		if hasLettersAndDigits(n.Value) && !draft.MayBePar(n.Key) && !layout.IsLimitKey(n.Key) {
			found = append(found, CountsIn(n.Value, n.Line)...)
		}
	}
	return found
}

// counts returns the numbers of a note that may be counts of moves.
func (n Note) counts() (counts []int) {
	key := standardKey(n.Key)
	switch {
	case !strings.ContainsAny(n.Value, digits), key != "solution" && n.IsRead():
		return nil
	case onlyNumbers().MatchString(n.Value), key != "solution" && draft.MayBePar(n.Key):
		return numbersIn(n.Value)
	}
	return nil
}

func numbersIn(text string) (numbers []int) {
	const most = 16
	for _, match := range wholeNumber().FindAllStringSubmatch(text, most) {
		numbers = append(numbers, number(match[1]))
	}
	return numbers
}

func readPar(b *draft.Builder, l *record.Level, n Note) {
	par, rules := parNamed(n.Value)
	switch {
	case noPar().MatchString(n.Value):
	case par == nil:
		b.Doubt(record.Unread, n.Line, nil,
			`the par %.40q is not read: a par is like "Par: 33" or "Par: 8 (pushes, pull)"`, n.Value)
	case l.Par == nil:
		l.Par, l.ParRules = par, rules
	case *l.Par != *par || rules != nil && (l.ParRules == nil || !rules.Equal(*l.ParRules)):
		b.Doubt(record.Unread, n.Line, nil, "this par is not read, since the level has another")
	}
}

func readLimits(b *draft.Builder, l *record.Level, n Note) {
	if onlyNumbers().MatchString(n.Value) {
		l.Limits = append(l.Limits, numbersIn(n.Value)...)
	} else if strings.ContainsAny(n.Value, digits) {
		b.Doubt(record.Unread, n.Line, nil,
			"the limit %.40q is not read: a limit is a whole number, or several", n.Value)
	}
}

// DoubtClaims doubts the pars and limits among notes that belong to no level, such as those of a whole pack.
func (ns Notes) DoubtClaims(b *draft.Builder) {
	for _, n := range ns {
		isClaim := standardKey(n.Key) == "par" || b.Layout.IsParKey(n.Key) || b.Layout.IsLimitKey(n.Key)
		if isClaim && strings.ContainsAny(n.Value, digits) || draft.MayBePar(n.Key) && n.counts() != nil {
			b.Doubt(record.Unread, n.Line, nil,
				"%.40q may be a par, and is not read, since it belongs to no level", n.Key)
		}
	}
}

// parNamed reads "33", "33 moves", "8 pushes" and "33 (moves, pull)". It returns nil for anything else.
func parNamed(text string) (par *int, rules *level.Rules) {
	match := parValue().FindStringSubmatch(text)
	if match == nil {
		return nil, nil
	}
	if match[2] != "" {
		rules = &level.Rules{Metric: level.Pushes}
	}
	if match[3] != "" {
		rules = rulesNamed(match[3])
		if rules == nil {
			return nil, nil
		}
	}
	return new(number(match[1])), rules
}

// Rules returns the rules that the notes state, or nil.
func (ns Notes) Rules() *level.Rules { return rulesNamed(ns.Get("rules")) }

var ruleWords = lazy.Regexp(
	`^(moves|pushes)(?:, custom rule (".*"))?(?:, chain ([1-9]\d{0,8}))?(, pull)?(, slide)?(, spare crates)?$`)

// rulesNamed reads what [level.Rules.String] writes. It returns nil for anything else.
func rulesNamed(text string) *level.Rules {
	words := ruleWords().FindStringSubmatch(strings.TrimSpace(text))
	if words == nil {
		return nil
	}
	stated := map[string]any{
		"metric": words[1], "chain": jsontext.Value(cmp.Or(words[3], "1")),
		"pull": words[4] != "", "slide": words[5] != "", "spareCrates": words[6] != "",
	}
	if name, err := strconv.Unquote(words[2]); err == nil {
		stated["custom"] = name
	}
	var rules level.Rules
	data, err := json.Marshal(stated)
	if err != nil || rules.UnmarshalJSON(data) != nil {
		return nil
	}
	return &rules
}
