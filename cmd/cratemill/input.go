package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/internal/charset"
	"cratemill/internal/record"
	"cratemill/level/format"
)

// input reads the FILE of a command.
type input struct {
	layout format.Layout
	pick   string
	// game has the rules of files that state none.
	game gameFlag
	// ignored are the paths and patterns that a folder is read without.
	ignored []string
	// reportsDoubts is set by a command that prints a file's doubts itself. Otherwise they are printed as warnings.
	reportsDoubts bool
	// intercept, if set, is offered the text of each file. One that it takes is left out of what is read.
	intercept func(name string, text []byte) (taken bool)
}

// readsFiles marks the commands whose arguments are files of levels.
const readsFiles = "reads-files"

// addTo adds the flags that describe a game's own files.
func (in *input) addTo(cmd *cobra.Command) {
	layout, flags := &in.layout, cmd.Flags()
	if cmd.Annotations == nil {
		cmd.Annotations = map[string]string{}
	}
	cmd.Annotations[readsFiles] = "true"
	addLayoutFlags(cmd, layout)
	flags.StringVar(&layout.LimitKey, "limit-key", "",
		"in a game's file, the `KEY` of a move limit, or of a list of them, or several keys; none may be below par")
	flags.Func("list-keys", "the `KEYS` under which a level lists cells, as in crate=cargos,player=hero",
		func(text string) error { return layout.ListKeys.UnmarshalText([]byte(text)) })
	flags.StringArrayVar(&in.ignored, "ignore", nil, "in a folder, pass over this `PATH` or pattern; may be repeated")
	flags.BoolVar(&layout.RowFirst, "row-first", false, "a coordinate gives the row before the column")
	flags.BoolVar(&layout.FromOne, "from-one", false, "a coordinate counts from 1")
	addPositiveFlag(cmd, &layout.Width, "width", "the width of a board that is one flat list")
	flags.BoolVar(&layout.EdgeIsWall, "edge-is-wall", false, "the edge of the grid stops the player and the crates")
	flags.StringVar(&layout.Encoding, "encoding", "", encodingUsage)
}

const encodingUsage = "the `NAME` of the file's encoding, such as shift_jis, where it can't be told"

// addLevelFlag adds --level, which narrows a file to one level.
func (in *input) addLevelFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&in.pick, "level", "", "only the level with this `POSITION` (from 1), id or title")
}

func addLayoutFlags(cmd *cobra.Command, layout *format.Layout) {
	flags := cmd.Flags()
	flags.StringVar(&layout.LevelsKey, "levels-key", "", "in a game's file, the `KEY` that holds the levels")
	flags.StringVar(&layout.BoardKey, "board-key", "",
		"in a game's file, the `KEY` of a level's board, or those of its layers, lowest first: ground,things")
	flags.StringVar(&layout.ParKey, "par-key", "", "in a game's file, the `KEY` of a level's par")
	flags.StringVar(&layout.TitleKey, "title-key", "", "in a game's file, the `KEY` of a level's title")
	usage := "a game's own symbols for the `TILES`, as in wall=1,floor=0,goal=2,crate=3,player=4,ice=5"
	flags.Func("legend", usage, func(text string) error {
		// Unless it is quoted, a shell turns the ~ of ice=~ into the home folder.
		if home, err := os.UserHomeDir(); err == nil && len(home) > 1 {
			text = strings.ReplaceAll(text, "="+home, "=~")
		}
		return layout.Legend.UnmarshalText([]byte(text))
	})
}

// levelFile is a file that was read. With --level, its Levels are that one level.
type levelFile struct {
	name string
	*format.Pack
	// taken is set if intercept took the file.
	taken bool
}

// readFiles reads files, folders, and standard input for "-". Where there is more than one file or a folder, each level
// has its File. A file of a folder that holds no level has no Levels, and a doubt. --level counts through all the
// files, and leaves only the one that has the level.
func (in *input) readFiles(cmd *cobra.Command, paths []string) (files []levelFile, err error) {
	in.layout.SpareCrates, _ = cmd.Flags().GetBool("spare-crates") // false for a command that lacks the flag
	in.layout.Game, err = in.game.over(cmd, in.layout.Game)
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		read, err := in.readPath(cmd, path)
		if err != nil {
			return nil, err
		}
		files = append(files, slices.DeleteFunc(read, func(file levelFile) bool { return file.taken })...)
	}
	for _, file := range files {
		if err := in.checkRules(cmd, file); err != nil {
			return nil, err
		}
		in.warn(cmd, file)
		file.PlayBy(rulesOver(cmd, file.Rules), in.newMeanings(cmd))
		if len(paths) > 1 || isFolder(paths[0]) {
			for i := range file.Levels {
				file.Levels[i].File = file.name
			}
		}
	}
	if err := in.checkLimitsFound(cmd, files); err != nil {
		return nil, err
	}
	if in.pick == "" || len(files) == 0 {
		return files, nil
	}
	file, err := narrowed(files, in.pick)
	return []levelFile{file}, err
}

// checkLimitsFound refuses a --limit-key that no level has, since a gate would then pass for having checked nothing.
// The project's own key may be for other files than those that are named by hand.
func (in *input) checkLimitsFound(cmd *cobra.Command, files []levelFile) error {
	isForThese := givenByHand(cmd, "limit-key") || cmd.Flags().NArg() == 0 && !cmd.Flags().Changed("levels")
	mayHaveLimits := func(p place) bool { return len(p.level.Limits) > 0 || p.level.Err != nil || p.file.IsOurs() }
	if in.layout.LimitKey == "" || !isForThese || slices.ContainsFunc(placesIn(files), mayHaveLimits) {
		return nil
	}
	return fmt.Errorf("no level has a limit under %q, which --limit-key names", in.layout.LimitKey)
}

// read reads one file, or standard input for "-".
func (in *input) read(cmd *cobra.Command, path string) (levelFile, error) {
	if isFolder(path) {
		return levelFile{}, fmt.Errorf("%s is a folder, and %s takes a file", path, cmd.Name())
	}
	files, err := in.readFiles(cmd, []string{path})
	if err != nil {
		return levelFile{}, err
	}
	return files[0], nil
}

func (in *input) readPath(cmd *cobra.Command, path string) ([]levelFile, error) {
	if isFolder(path) {
		return in.readFolder(cmd, path)
	}
	file, err := in.readFile(cmd, path)
	return []levelFile{file}, err
}

// readFile gives way to Ctrl-C, since reading a terminal or a pipe can block for ever.
func (in *input) readFile(cmd *cobra.Command, path string) (levelFile, error) {
	var file levelFile
	done := make(chan error, 1)
	go func() {
		var err error
		file, err = in.decode(cmd.InOrStdin(), path)
		done <- err
	}()
	select {
	case <-cmd.Context().Done():
		return levelFile{}, cmd.Context().Err()
	case err := <-done:
		return file, err
	}
}

// interceptSize is more than a playtest's results may have.
const interceptSize = 2 << 20

func (in *input) decode(r io.Reader, path string) (levelFile, error) {
	file := levelFile{name: "standard input"}
	if path != "-" {
		opened, err := os.Open(path)
		if err != nil {
			return file, inFile(path, err)
		}
		defer opened.Close()
		file.name, r = path, opened
	}
	layout := in.layout
	if path != "-" {
		layout = beside(layout, path)
	}
	if in.intercept != nil {
		buffered := bufio.NewReaderSize(r, interceptSize)
		head, _ := buffered.Peek(interceptSize) // the reader reports any error
		text, _ := charset.Decode(head, "")
		r, file.taken = buffered, in.intercept(file.name, text)
	}
	if file.taken {
		file.Pack = new(format.Pack)
		return file, nil
	}
	var err error
	file.Pack, err = layout.Read(r)
	if err != nil {
		return file, inFile(file.name, err)
	}
	nameFlags(file.Pack)
	return file, nil
}

// beside lets the file at a path name others, as a map does its tileset.
func beside(layout format.Layout, path string) format.Layout {
	layout.Open = func(named string) (io.ReadCloser, error) {
		return openPlainFile(filepath.Join(filepath.Dir(path), named))
	}
	return layout
}

// openPlainFile refuses a pipe or a device, which might never end.
func openPlainFile(path string) (io.ReadCloser, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, cmp.Or(err, fs.ErrInvalid)
	}
	return os.Open(path)
}

func (in *input) warn(cmd *cobra.Command, file levelFile) {
	for _, warning := range file.Warnings {
		isDoubt := slices.ContainsFunc(file.Doubts, func(d record.Doubt) bool { return d.String() == warning })
		if !in.reportsDoubts || !isDoubt {
			cmd.PrintErrf("%s: %s\n", plain(file.name), plain(warning))
		}
	}
}

// inFile puts a file's name before an error, once.
func inFile(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

// readOne reads files for a command that takes only one level. That level may be invalid.
func (in *input) readOne(cmd *cobra.Command, paths ...string) (levelFile, format.Level, error) {
	files, err := in.readFiles(cmd, paths)
	if err != nil {
		return levelFile{}, format.Level{}, err
	}
	all := placesIn(files)
	if len(all) != 1 {
		err := fmt.Errorf("%s %s: pick one with --level", holder(files), counted(len(all), "level"))
		return levelFile{}, format.Level{}, err
	}
	return *all[0].file, *all[0].level, nil
}

// someFiles checks the arguments of a command that takes FILE..., which may come from cratemill.json.
func someFiles(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return fmt.Errorf("%s takes one FILE or more (or - for standard input)\nSee '%s --help'",
			cmd.Name(), cmd.CommandPath())
	}
	return nil
}
