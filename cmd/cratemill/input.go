package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"cratemill/level/format"
)

// input reads the FILE of a command.
type input struct {
	layout format.Layout
	pick   string
}

// addTo adds the flags that describe a game's own JSON.
func (in *input) addTo(cmd *cobra.Command) { addLayoutFlags(cmd, &in.layout) }

// addLevelFlag adds --level, which narrows a file to one level.
func (in *input) addLevelFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&in.pick, "level", "", "only the level with this `POSITION` (from 1), id or title")
}

func addLayoutFlags(cmd *cobra.Command, layout *format.Layout) {
	flags := cmd.Flags()
	flags.StringVar(&layout.LevelsKey, "levels-key", "", "in a game's JSON, the `KEY` that holds the levels")
	flags.StringVar(&layout.BoardKey, "board-key", "", "in a game's JSON, the `KEY` of a level's board")
	flags.StringVar(&layout.ParKey, "par-key", "", "in a game's JSON, the `KEY` of a level's par")
	flags.StringVar(&layout.TitleKey, "title-key", "", "in a game's JSON, the `KEY` of a level's title")
	flags.Func("legend", "in a game's JSON, its own `TILES`, as in wall=1,floor=0,goal=2,crate=3,player=4", func(text string) error {
		return layout.Legend.UnmarshalText([]byte(text))
	})
}

// levelFile is a file that was read. With --level, its Levels are that one level.
type levelFile struct {
	name string
	*format.Pack
}

// read reads the file at path, or standard input for "-".
func (in *input) read(cmd *cobra.Command, path string) (levelFile, error) {
	file := levelFile{name: path}
	if path == "-" {
		file.name = "standard input"
	}
	// Reading a terminal or a pipe can block for ever, and Ctrl-C must not wait for that.
	var pack *format.Pack
	done := make(chan error, 1)
	go func() {
		var err error
		pack, err = in.readPack(cmd.InOrStdin(), path)
		done <- err
	}()
	select {
	case <-cmd.Context().Done():
		return file, cmd.Context().Err()
	case err := <-done:
		if err != nil {
			return file, inFile(file.name, err)
		}
	}
	file.Pack = pack
	for _, warning := range file.Warnings {
		cmd.PrintErrf("%s: %s\n", plain(file.name), plain(warning))
	}
	if in.pick != "" {
		return file, file.narrow(in.pick)
	}
	return file, nil
}

func (in *input) readPack(stdin io.Reader, path string) (*format.Pack, error) {
	if path == "-" {
		return in.layout.Read(stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return in.layout.Read(file)
}

// inFile puts a file's name before an error, once.
func inFile(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

// narrow leaves the one level that --level names. A number is always a position, and an id goes before a title.
func (f levelFile) narrow(pick string) error {
	matches := f.levelsWith(func(l format.Level) bool { return l.ID == pick })
	if position, err := strconv.Atoi(pick); err == nil {
		matches = f.levelsWith(func(l format.Level) bool { return l.Index == position })
	} else if len(matches) == 0 {
		matches = f.levelsWith(func(l format.Level) bool { return l.Title == pick })
	}
	switch len(matches) {
	case 0:
		return fmt.Errorf("%s has no level %q: --level takes an id, a title that isn't a number, or a position from 1 to %d", f.name, pick, len(f.Levels))
	case 1:
		f.Levels = matches
		return nil
	}
	return fmt.Errorf("%s has %d levels called %q: give --level a position, such as %d or %d", f.name, len(matches), pick, matches[0].Index, matches[1].Index)
}

func (f levelFile) levelsWith(matches func(format.Level) bool) (found []format.Level) {
	for _, l := range f.Levels {
		if matches(l) {
			found = append(found, l)
		}
	}
	return found
}

// readOne is like read, for a command that takes only one level. That level may be invalid.
func (in *input) readOne(cmd *cobra.Command, path string) (levelFile, format.Level, error) {
	file, err := in.read(cmd, path)
	if err != nil {
		return file, format.Level{}, err
	}
	if len(file.Levels) > 1 {
		return file, format.Level{}, fmt.Errorf("%s has %d levels: pick one with --level", file.name, len(file.Levels))
	}
	return file, file.Levels[0], nil
}

// where names a level in a message, safely: `pack.xsb:12: level 3 "Title"`.
func (f levelFile) where(l format.Level) string { return f.whereAt(l, l.Line) }

// whyInvalid names an invalid level, with the line at fault and the cause.
func (f levelFile) whyInvalid(l format.Level) string {
	if fault, ok := errors.AsType[*format.Error](l.Err); ok {
		return f.whereAt(l, fault.Line) + ": " + plain(fault.Cause)
	}
	return f.where(l) + ": " + plain(l.Err.Error())
}

func (f levelFile) whereAt(l format.Level, line int) string {
	return fmt.Sprintf("%s:%d: %s", plain(f.name), line, levelName(l))
}

// levelName returns `level 3`, with the id and the title if there are any.
func levelName(l format.Level) string {
	name := fmt.Sprintf("level %d", l.Index)
	if l.ID != "" {
		name += " (" + l.ID + ")"
	}
	if l.Title != "" {
		name += ` "` + l.Title + `"`
	}
	return plain(name)
}

// oneFile checks the arguments of a command that takes a FILE.
func oneFile(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("%s takes one FILE (or - for standard input), not %d\nSee '%s --help'", cmd.Name(), len(args), cmd.CommandPath())
	}
	return nil
}
