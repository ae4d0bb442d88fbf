package format

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"

	"cratemill/level"
)

// A collection names a level by a hash of its first board. So an id shows on which side a board has been edited: in the
// collection, or in an export.

var generatedID = pattern(`^[a-z][a-z0-9]{9}$`)

// idOf returns the id that a collection gives a new board.
func idOf(b *level.Board) string {
	const letters, alphabet = 26, "abcdefghijklmnopqrstuvwxyz0123456789"
	var id [10]byte
	sum := sha256.Sum256([]byte(b.Canonical()))
	n, base := binary.BigEndian.Uint64(sum[:]), uint64(letters)
	for i := range id {
		id[i], n, base = alphabet[n%base], n/base, uint64(len(alphabet))
	}
	return string(id[:])
}

// wasRedrawn reports whether a collection's level may have had another board. One that was edited by hand leaves no trace
// but its id.
func wasRedrawn(l Level) bool {
	var past struct{ Earlier []json.RawMessage }
	_ = json.Unmarshal(l.Text, &past) // a level with no object has no past
	return l.Board() == nil || len(past.Earlier) > 0 || idOf(l.Board()) != l.ID
}
