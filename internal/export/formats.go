package export

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"cratemill/internal/collection"
	"cratemill/internal/output"
	"cratemill/internal/playpage"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/level/picture"
)

// Format is a way to export.
type Format struct {
	Name string `json:"name"`
	// Extensions are those of its files, the usual one first.
	Extensions []string `json:"extensions"`
	// For says who or what loads it.
	For string `json:"for"`
	// write is nil for the formats that package format writes as one file.
	write func(context.Context, *job) ([]output.File, error)
}

// Formats are all that there are.
var Formats = []Format{
	{"xsb", []string{"xsb"}, "most Sokoban programs", nil},
	{"sok", []string{"sok"}, "programs that show solutions", nil},
	{"slc", []string{"slc"}, "programs that read XML", nil},
	{"boxoban", []string{"txt", "boxoban"}, "training environments", nil},
	{"json", []string{"json"}, "a game", nil},
	{"js", []string{"js", "mjs"}, "a game in JavaScript", nil},
	{"puzzlescript", []string{"txt", "pzs", "puzzlescript"}, "the PuzzleScript editor", nil},
	{"tmx", []string{"tmx"}, "the Tiled editor", writeMaps},
	{"html", []string{"html", "htm"}, "playtesters", oneFile(writePage)},
	{"csv", []string{"csv"}, "a spreadsheet", oneFile(writeSpreadsheet)},
	{"png", []string{"png"}, "a contact sheet", oneFile(writeContactSheet)},
	{"gif", []string{"gif"}, "an animation of one solution", oneFile(writeAnimation)},
}

// Named returns the format with a name.
func Named(name string) (Format, bool) {
	at := slices.IndexFunc(Formats, func(f Format) bool { return f.Name == name })
	if at < 0 {
		return Format{}, false
	}
	return Formats[at], true
}

// ByExtension returns the format that an extension stands for, if only one has it.
func ByExtension(extension string) (Format, bool) {
	having := slices.DeleteFunc(slices.Clone(Formats), func(f Format) bool {
		return !slices.Contains(f.Extensions, extension)
	})
	if len(having) != 1 {
		return Format{}, false
	}
	return having[0], true
}

// job is an export that is being made. Its pack has the levels that are still in it.
type job struct {
	Options
	Result
	pool *collection.Collection
	pack *record.Pack
	// numbers has the place of each level in the running order, by its Index. It is nil if there is no order.
	numbers map[int]int
}

func oneFile(write func(context.Context, io.Writer, *job) error) func(context.Context, *job) ([]output.File, error) {
	return func(ctx context.Context, j *job) ([]output.File, error) {
		var out bytes.Buffer
		err := write(ctx, &out, j)
		return []output.File{{Name: "levels." + j.Format.Extensions[0], Data: out.Bytes()}}, err
	}
}

func writeLevelFile(_ context.Context, w io.Writer, j *job) error {
	warnings, err := j.Layout.Write(w, j.pack)
	j.Warnings = append(j.Warnings, warnings...)
	return err
}

func writeMaps(_ context.Context, j *job) (files []output.File, err error) {
	byName, warnings, err := j.Layout.TiledFiles(j.pack)
	j.Warnings = append(j.Warnings, warnings...)
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		files = append(files, output.File{Name: name, Data: byName[name]})
	}
	return files, err
}

func writePage(_ context.Context, w io.Writer, j *job) error { return playpage.Write(w, j.pack) }

func writeContactSheet(ctx context.Context, w io.Writer, j *job) error {
	cards := make([]picture.Card, len(j.pack.Levels))
	for i, l := range j.pack.Levels {
		cards[i] = j.cardOf(l)
	}
	return picture.WriteSheet(ctx, w, cards, j.Columns)
}

func writeAnimation(ctx context.Context, w io.Writer, j *job) error {
	l := j.pack.Levels[0]
	return picture.WriteReplay(ctx, w, j.cardOf(l), j.pack.Rules, l.Solution)
}

// cardOf gives a caption like "world 2, Thin Ice · 33 moves, pull · medium · by Ann". A level is numbered as in the
// running order, or with no order as in the file.
func (j *job) cardOf(l record.Level) picture.Card {
	pack := j.pack
	var parts []string
	if name := pack.WorldName(l.World); name != "" {
		parts = append(parts, fmt.Sprintf("world %d, %s", l.World, name))
	} else if l.World > 0 {
		parts = append(parts, fmt.Sprint("world ", l.World))
	}
	parts = append(parts, lengthOf(l, pack.Rules))
	if l.Measures.Tier != "" {
		parts = append(parts, string(l.Measures.Tier))
	}
	if author := cmp.Or(l.Author, pack.Author); author != "" {
		parts = append(parts, "by "+author)
	}
	title := cmp.Or(l.Title, l.ID)
	if j.numbers == nil || j.numbers[l.Index] > 0 {
		title = fmt.Sprintf("#%d  %s", cmp.Or(j.numbers[l.Index], l.Index), title)
	}
	return picture.Card{Board: l.Puzzle, Title: title, Caption: strings.Join(parts, " · ")}
}

// lengthOf returns "33 moves, pull", or "142 to 310 moves" for bounds.
func lengthOf(l record.Level, rules level.Rules) string {
	switch {
	case l.Par == nil:
		return fmt.Sprintf("%d to %d %s", l.AtLeast, l.Best, rules)
	case *l.Par == 1:
		return "1 " + strings.NewReplacer("moves", "move", "pushes", "push").Replace(rules.String())
	}
	return fmt.Sprintf("%d %s", *l.Par, rules)
}
