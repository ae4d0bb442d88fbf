// Package textfile turns a stored file into text, and an edited text back into the same kind of file.
package textfile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"golang.org/x/text/transform"

	"cratemill/internal/charset"
	"cratemill/level/format/internal/draft"
)

const (
	// headSize is how much of a file is looked at to tell its kind.
	headSize = 4096
	// Beyond its first draft.FreeGrowth bytes, gzip may unpack to maxGzipRatio times its size.
	maxGzipRatio = 200
)

// File is a file that is being read.
type File struct {
	// Head is the start of the text, in the encoding that a byte-order mark gives, or else as it is stored.
	Head []byte
	// Size is that of a plain file that isn't gzipped, and otherwise 0.
	Size    int64
	Gzipped bool

	in     *bufio.Reader
	stored *countingReader
}

// Open reads the head of a file, which may be gzipped.
func Open(r io.Reader) (*File, error) {
	f := &File{Size: sizeOf(r), stored: &countingReader{r: r}}
	f.in = bufio.NewReaderSize(f.stored, headSize)
	head, err := f.in.Peek(headSize)
	if bytes.HasPrefix(head, []byte("\x1f\x8b")) {
		f.Size, f.Gzipped = 0, true
		f.in = bufio.NewReaderSize(&gunzipper{packed: f.in, stored: f.stored}, headSize)
		head, err = f.in.Peek(headSize)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	f.Head, _ = charset.Decode(head, "") // only a name can be wrong
	return f, refuseArchive(head)
}

// Text reads the whole file as UTF-8, of up to limit bytes. The name of its encoding may be empty.
func (f *File) Text(encodingName string, limit int64) ([]byte, error) {
	decoder, err := charset.Decoder(encodingName)
	if err != nil {
		return nil, err
	}
	tooLarge := draft.BeyondLimit("it holds more than %d MiB", limit>>20)
	if f.Size > limit {
		return nil, tooLarge
	}
	in := bufio.NewReaderSize(transform.NewReader(f.in, decoder), headSize)
	head, err := in.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if err := refuseBinary(head); err != nil {
		return nil, err
	}
	text, err := readAll(io.LimitReader(in, limit+1), f.Size)
	if err != nil {
		return nil, err
	}
	if int64(len(text)) > limit {
		return nil, tooLarge
	}
	if encodingName == "" {
		return decodeAsDeclared(text), nil
	}
	return text, nil
}

// readAll takes no more memory than the text if it is told the size.
func readAll(r io.Reader, size int64) ([]byte, error) {
	if size == 0 {
		return io.ReadAll(r)
	}
	text := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err := text.ReadFrom(r)
	return text.Bytes(), err
}

// StoredSize counts the bytes that have been read, before they were unpacked.
func (f *File) StoredSize() int64 { return f.stored.count }

func sizeOf(r io.Reader) int64 {
	file, ok := r.(fs.File)
	if !ok {
		return 0
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return 0
	}
	return info.Size()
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
	err      error
}

func (g *gunzipper) Read(p []byte) (n int, err error) {
	if g.unpacker == nil && g.err == nil {
		g.unpacker, g.err = gzip.NewReader(g.packed)
	}
	if g.err == nil {
		n, g.err = g.unpacker.Read(p)
	}
	g.unpacked += int64(n)
	switch {
	case g.unpacked > max(draft.FreeGrowth, maxGzipRatio*g.stored.count):
		return n, draft.BeyondLimit("it unpacks to more than %d times its size", maxGzipRatio)
	case g.err != nil && !errors.Is(g.err, io.EOF):
		return n, fmt.Errorf("the gzip data is damaged: %w", g.err)
	}
	return n, g.err
}
