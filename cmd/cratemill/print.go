package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	json "github.com/go-json-experiment/json/v1"
)

// plain makes a user's text safe on one terminal line, by spelling out whatever a terminal would act on.
func plain(text string) string {
	var safe strings.Builder
	for _, char := range text {
		if actsOnTerminal(char) {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(char), "'"))
		} else {
			safe.WriteRune(char)
		}
	}
	return safe.String()
}

// plainLines is like plain, but keeps the line breaks.
func plainLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = plain(line)
	}
	return strings.Join(lines, "\n")
}

func actsOnTerminal(char rune) bool {
	if ' ' <= char && char <= '~' {
		return false // nearly everything printed, and far quicker to tell
	}
	return unicode.In(char, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// printJSON writes a value as one line of JSON.
func printJSON(w io.Writer, value any) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	line := make([]byte, 0, len(encoded)+1)
	for _, char := range string(encoded) {
		if actsOnTerminal(char) {
			line = fmt.Appendf(line, `\u%04x`, char)
		} else {
			line = append(line, string(char)...)
		}
	}
	_, err = w.Write(append(line, '\n'))
	return err
}

// counted returns "1 level", "2 levels" or "3 pushes".
func counted(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "sh"):
		return fmt.Sprintf("%d %ses", n, noun)
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
