package plain

// chars is a set of ASCII characters. Every line is tested against several, and package strings would build each anew.
type chars [256]bool

func charsOf(text string) *chars {
	var set chars
	for i := range len(text) {
		set[text[i]] = true
	}
	return &set
}

// makeUp reports whether a text has no other characters.
func (set *chars) makeUp(text string) bool {
	for i := range len(text) {
		if !set[text[i]] {
			return false
		}
	}
	return true
}

// anyIn reports whether a text has one of the characters.
func (set *chars) anyIn(text string) bool {
	for i := range len(text) {
		if set[text[i]] {
			return true
		}
	}
	return false
}

var (
	rowChars   = charsOf(rowSigns)
	runChars   = charsOf(runLengthSigns)
	crateChars = charsOf("$*bB")
)
