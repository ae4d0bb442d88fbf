package sokoscript

import "strings"

// Comment makes a comment of one line. It keeps round brackets only if they are in pairs, since any other would end it
// early or never.
func Comment(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	depth := 0
	for _, char := range text {
		if char == '(' && depth >= 0 {
			depth++
		} else if char == ')' {
			depth--
		}
	}
	if depth != 0 {
		text = strings.NewReplacer("(", "[", ")", "]").Replace(text)
	}
	return "(" + text + ")"
}
