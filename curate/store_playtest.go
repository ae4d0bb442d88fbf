package curate

// Playtest is how one tester played one level.
type Playtest struct {
	Tester string `json:"tester"`
}
