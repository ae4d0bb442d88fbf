package format

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"cratemill/internal/collection"

	"golang.org/x/text/encoding"
)

// sniffSize is how much of a file is looked at to tell its kind.
const sniffSize = 4096

// source is a file's text, and how it was stored.
type source struct {
	// text has no byte-order mark. It is UTF-8, or a legacy encoding that agrees with it on ASCII.
	text     []byte
	mark     []byte
	encoding encoding.Encoding // nil unless it is a wide one, or was named
	gzipped  bool
	// storedSize counts the bytes before they were unpacked.
	storedSize int64
}

func (layout Layout) load(r io.Reader) (src source, err error) {
	named, err := encodingNamed(layout.Encoding)
	if err != nil {
		return src, err
	}
	size := sizeOf(r)
	stored := &countingReader{r: r}
	in := bufio.NewReaderSize(stored, sniffSize)
	head, err := peek(in)
	if src.gzipped = bytes.HasPrefix(head, []byte("\x1f\x8b")); src.gzipped {
		in, size = bufio.NewReaderSize(&gunzipper{packed: in, stored: stored}, sniffSize), 0
		head, err = peek(in)
	}
	if err != nil {
		return src, err
	}
	src.mark, src.encoding = detectEncoding(head)
	head = src.decode(head)
	if err := checkIsText(head); err != nil {
		return src, err
	}
	limit := int64(maxTextSize)
	if isJSON(head) {
		limit = maxJSONSize
	}
	if collection.Detect(head) {
		limit = max(limit, size) // whatever we have written to a file, we read
	}
	data, err := readUpTo(in, size, limit)
	// A file that shows its encoding keeps it, and so does a collection.
	if named != nil && src.mark == nil && src.encoding == nil && !collection.Detect(data) {
		src.encoding = named
	}
	src.text, src.storedSize = src.decode(data), stored.count
	return src, err
}

func peek(in *bufio.Reader) ([]byte, error) {
	head, err := in.Peek(sniffSize)
	if errors.Is(err, io.EOF) {
		return head, nil
	}
	return head, err
}

// sizeOf returns the size of a regular file, and 0 for anything else.
func sizeOf(r io.Reader) int64 {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return 0
}

func readUpTo(r io.Reader, size, limit int64) (data []byte, err error) {
	tooLarge := beyondLimit("it holds more than %d MiB", limit/mebibyte)
	switch r = io.LimitReader(r, limit+1); {
	case size > limit:
		return nil, tooLarge
	case size > 0:
		buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		_, err = buffer.ReadFrom(r)
		data = buffer.Bytes()
	default:
		data, err = io.ReadAll(r)
	}
	if int64(len(data)) > limit {
		return nil, tooLarge
	}
	return data, err
}

func checkIsText(head []byte) error {
	for _, archive := range [...]struct{ magic, name string }{
		{"PK\x03\x04", "zip"}, {"7z\xbc\xaf", "7z"}, {"Rar!\x1a", "rar"}, {"\xfd7zXZ", "xz"},
		{"BZh91AY", "bzip2"}, {"\x28\xb5\x2f\xfd", "zstd"}, {"\x1f\x8b", "second gzip"},
	} {
		if bytes.HasPrefix(head, []byte(archive.magic)) {
			return fmt.Errorf("this is a %s archive: unpack it first", archive.name)
		}
	}
	// Text may have a stray zero, and old programs pad its end with them.
	content := bytes.TrimRight(head, "\x00")
	if bytes.HasPrefix(head, []byte("\x89PNG")) || bytes.Count(content, []byte{0}) > 1 || len(content) == 0 && len(head) > 0 {
		return errors.New("this is not a text file, and pictures and binary files aren't read: " + dumpAdvice)
	}
	return nil
}

const dumpAdvice = "have the game print each level as rows of text or as JSON, and give cratemill those"

// engineScenes has what stands near the start of each engine's files.
var engineScenes = [][2]string{
	{"[gd_scene", "a Godot scene or resource"}, {"[gd_resource", "a Godot scene or resource"},
	{"%TAG !u!", "a Unity scene or asset"}, {`GMRoom"`, "a GameMaker room"},
	{`"cc.SceneAsset"`, "a Cocos Creator scene"}, {`"LDtk Project JSON"`, "an LDtk project"},
}

// refuseScene returns an error that says what to do, if the text is a file of a game engine.
func refuseScene(text []byte) error {
	for _, scene := range engineScenes {
		if bytes.Contains(sniffed(text), []byte(scene[0])) {
			return fmt.Errorf("this is %s, and an engine's own files aren't read: %s", scene[1], dumpAdvice)
		}
	}
	return nil
}

type countingReader struct {
	r     io.Reader
	count int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.count += int64(n)
	return n, err
}

// gunzipper unpacks gzip, and stops as soon as it grows out of all proportion.
type gunzipper struct {
	packed   io.Reader
	stored   *countingReader
	unpacker *gzip.Reader
	unpacked int64
}

func (g *gunzipper) Read(p []byte) (n int, err error) {
	if g.unpacker == nil {
		g.unpacker, err = gzip.NewReader(g.packed)
	}
	if err == nil {
		n, err = g.unpacker.Read(p)
	}
	if g.unpacked += int64(n); g.unpacked > max(freeGrowth, maxGzipRatio*g.stored.count) {
		return n, beyondLimit("it unpacks to more than %d times its size", maxGzipRatio)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return n, fmt.Errorf("the gzip data is damaged: %w", err)
	}
	return n, err
}
