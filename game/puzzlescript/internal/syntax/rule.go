package syntax

import (
	"slices"
	"strings"
)

// Rule is a line of the RULES section.
type Rule struct {
	Line int
	// Text is the rule as it is written, and Tokens are its words and signs up to the text of any message.
	Text   string
	Tokens []string
	// Group is the line of the first rule that + joins this one to, or else its own.
	Group int
	// Directions are the words before the first bracket, such as "up" or "horizontal".
	Directions          []string
	Late, Rigid, Random bool
	// Right is empty if the rule only gives commands. Otherwise it has the shape of Left.
	Left, Right []Pattern
	Commands    []string
}

// Pattern is the cells between a pair of square brackets.
type Pattern []Cell

// Cell is what a pattern says of one cell.
type Cell []Term

// Term is a name, with the word before it, such as "no" or ">", if any. An ellipsis is both name and word.
type Term struct{ Word, Name string }

// The limits of one rule.
const (
	maxTokens   = 2000
	maxPatterns = 64
)

// Ellipsis stands for any number of cells.
const Ellipsis = "..."

var (
	ruleDirections = strings.Fields("up down left right horizontal vertical orthogonal")
	termWords      = append(strings.Fields(`> < ^ v parallel perpendicular moving stationary action no
		random randomdir`), ruleDirections...)
	commands   = append(strings.Fields("again cancel checkpoint message restart win"), soundEffects...)
	spaceSigns = strings.NewReplacer("[", " [ ", "]", " ] ", "|", " | ", "->", " -> ")
)

func ruleTokens(code string) []string {
	code = strings.TrimSpace(strings.ToLower(code))
	if strings.HasPrefix(code, "+") {
		code = "+ " + code[1:]
	}
	return strings.Fields(spaceSigns.Replace(code))
}

func (p *parser) readRule(l line) error {
	tokens := ruleTokens(l.head)
	if l.afterComment || l.beforeComment && !slices.Contains(tokens, "->") {
		return Errorf(l.number, "a comment may follow a whole rule, but otherwise needs a line of its own")
	}
	if len(tokens) == 1 && (tokens[0] == "startloop" || tokens[0] == "endloop") {
		return p.readLoopMark(tokens[0], l.number)
	}
	if !slices.Contains(tokens, "->") {
		return Errorf(l.number, "a rule needs an arrow, ->")
	}
	r := ruleReader{parser: p, Rule: Rule{Line: l.number, Group: l.number, Text: l.head, Tokens: tokens}}
	body, err := r.readPrefix(tokens)
	for i := 0; err == nil && i < len(body) && !r.ended; i++ {
		if len(tokens)-len(body)+i >= maxTokens {
			return Errorf(l.number, "the rule passes the limit of %d words and signs", maxTokens)
		}
		err = r.readToken(body[i])
		if r.ended {
			r.Tokens = tokens[:len(tokens)-len(body)+i+1]
		}
	}
	if err != nil {
		return err
	}
	return r.finish()
}

func (p *parser) readLoopMark(mark string, line int) error {
	inLoop := len(p.Loops) > 0 && p.Loops[len(p.Loops)-1].End == 0
	switch {
	case mark == "startloop" && inLoop:
		return Errorf(line, "a loop can't start inside another")
	case mark == "startloop":
		p.Loops = append(p.Loops, Loop{Start: line})
	case !inLoop:
		return Errorf(line, "this endloop has no startloop")
	default:
		p.Loops[len(p.Loops)-1].End = line
	}
	return nil
}

// ruleReader reads one rule. It passes over what PuzzleScript only warns of, such as a name outside the brackets.
type ruleReader struct {
	*parser
	Rule
	pattern Pattern
	cell    Cell
	// word waits for its name.
	word string
	// depth is how many brackets are open, though one ] is enough to end a pattern.
	depth                       int
	inPattern, pastArrow, ended bool
}

// readPrefix reads up to the first bracket, and returns the rest.
func (r *ruleReader) readPrefix(tokens []string) ([]string, error) {
	for i, token := range tokens {
		switch {
		case token == "[":
			return tokens[i:], nil
		case token == "+" && i > 0:
			return nil, Errorf(r.Line, "a + must be the first sign on its line")
		case token == "+" && len(r.Rules) == 0:
			return nil, Errorf(r.Line, "this + has no rule above it to join")
		case token == "+":
			r.Group = r.Rules[len(r.Rules)-1].Group
		case token == "late":
			r.Late = true
		case token == "rigid":
			r.Rigid = true
		case token == "random" && r.Group != r.Line:
			return nil, Errorf(r.Line, "only the first rule of a group can be random")
		case token == "random":
			r.Random = true
		case slices.Contains(ruleDirections, token):
			r.Directions = append(r.Directions, token)
		default:
			return nil, Errorf(r.Line, "%q can't stand before a rule's first bracket: only up, down, left, right, "+
				"horizontal, vertical, late, rigid and + can", token)
		}
	}
	return nil, nil
}

func (r *ruleReader) readToken(token string) error {
	switch {
	case token == "[":
		if len(r.cell) > 0 || r.word != "" {
			return Errorf(r.Line, "a [ opens before the one before it has closed")
		}
		r.depth++
		r.inPattern = true
	case token == "|" || token == "]":
		return r.endCell(token == "]")
	case token == "->":
		if r.pastArrow && !r.inPattern {
			return Errorf(r.Line, "a rule can have only one arrow")
		}
		r.pastArrow = r.pastArrow || !r.inPattern
	case slices.Contains(termWords, token):
		return r.readWord(token)
	case r.names[token] > 0 || token == Ellipsis:
		return r.readName(token)
	case !slices.Contains(commands, token):
		return r.known(r.Line, token)
	case !r.pastArrow:
		return Errorf(r.Line, "the command %s belongs at the end of the rule", token)
	default:
		r.Commands = append(r.Commands, token)
		r.ended = token == messageWord
	}
	return nil
}

func (r *ruleReader) readWord(word string) error {
	switch {
	case r.word != "":
		return Errorf(r.Line, "%q follows %q, but an object takes only one such word", word, r.word)
	case !r.inPattern:
	case r.Late && word != "no" && word != "random" && word != "randomdir":
		return Errorf(r.Line, "a late rule can't have a movement, such as %q", word)
	default:
		r.word = word
	}
	return nil
}

func (r *ruleReader) readName(name string) error {
	if !r.inPattern {
		return nil
	}
	term := Term{Word: r.word, Name: name}
	if name == Ellipsis && r.word != "" {
		return Errorf(r.Line, "%q must be followed by an object", r.word)
	}
	if name == Ellipsis {
		term.Word = Ellipsis
	}
	for _, other := range r.cell {
		if other.Name == name && (other.Word != "no" || term.Word != "no") {
			return Errorf(r.Line, "%q is named twice in one cell", name)
		}
	}
	r.cell = append(r.cell, term)
	r.word = ""
	return nil
}

func (r *ruleReader) endCell(endsPattern bool) error {
	if r.word != "" {
		return Errorf(r.Line, "%q must be followed by an object", r.word)
	}
	if !endsPattern && !r.inPattern {
		return nil
	}
	r.pattern = append(r.pattern, r.cell)
	r.cell = nil
	if !endsPattern {
		return nil
	}
	if r.pastArrow {
		r.Right = append(r.Right, r.pattern)
	} else {
		r.Left = append(r.Left, r.pattern)
	}
	r.pattern = nil
	r.inPattern = false
	r.depth--
	r.ended = r.depth < 0
	return nil
}

func (r *ruleReader) finish() error {
	onlyCommands := len(r.Right) == 0 && len(r.Commands) > 0
	switch {
	case r.depth < 0:
		return nil // PuzzleScript warns, and plays without the rule
	case r.Late && r.Rigid:
		return Errorf(r.Line, "a late rule can't be rigid")
	case len(r.Left) != len(r.Right) && !onlyCommands:
		return nil // the same
	case len(r.Left) > maxPatterns:
		return Errorf(r.Line, "the rule passes the limit of %d patterns", maxPatterns)
	case len(r.Left) == 0:
		return Errorf(r.Line, "the rule has no pattern before its arrow")
	}
	for i, right := range r.Right {
		if len(right) != len(r.Left[i]) {
			return Errorf(r.Line, "a pattern has %d cells before the arrow, and %d after it",
				len(r.Left[i]), len(right))
		}
	}
	r.Rules = append(r.Rules, r.Rule)
	return nil
}
