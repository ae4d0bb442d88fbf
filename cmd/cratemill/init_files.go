package main

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"cratemill/internal/grid"
	"cratemill/internal/lazy"
	"cratemill/internal/record"
	"cratemill/level/format"
)

var (
	// isCopyOrTest matches the paths in a project that are not the game's levels, though they may have boards in them.
	isCopyOrTest = lazy.Regexp(`(?i)(^|/)(dist|(cmake-)?build([-_][^/]*)?|target|bin|obj|out|debug|release|` +
		`backups?|docs|tests?|__tests__)/|[._](test|spec|min)\.\w+$|\.(bak|orig)$|~$`)
	// isTooling matches files that are often large, and never levels.
	isTooling = lazy.Regexp(`(?i)\.(s?css|less|svg|ai|pdf|js\.map)$|-lock\.(json|yaml)$`)
	// isLibrary matches where a game keeps the code of others. Its own may be there too, but is never large.
	isLibrary = lazy.Regexp(`(?i)(^|/)(libs?|libraries|vendor|dependencies|third.?party)/`)
	number    = lazy.Regexp(`\d+`)
)

// load reads the files that may hold the game's levels.
func (c *initCommand) load(args []string) error {
	for _, arg := range args {
		paths, err := c.input.filesAt(arg)
		if err != nil {
			return err
		}
		inProject := isProject(arg)
		for _, path := range paths {
			if path != arg && !mayHoldLevels(path, arg, inProject) {
				continue
			}
			c.game.Files[path], err = os.ReadFile(path)
			if err != nil {
				return inFile(path, err)
			}
		}
	}
	return nil
}

// mayHoldLevels reports whether a file in a folder is worth reading.
func mayHoldLevels(path, folder string, inProject bool) bool {
	const largest, largestInLibrary = 16 << 20, 256 << 10
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > largest || holdsNoLevel(path) {
		return false
	}
	inner, _ := filepath.Rel(folder, path) // it lies below
	inner = filepath.ToSlash(inner)
	if inProject && isCopyOrTest().MatchString(inner) || isTooling().MatchString(inner) {
		return false
	}
	return info.Size() <= largestInLibrary || !isLibrary().MatchString(inner)
}

func (c *initCommand) paths() []string { return slices.Collect(maps.Keys(c.game.Files)) }

func (c *initCommand) read(layout format.Layout, path string) (*format.Pack, error) {
	return beside(layout, path).Read(bytes.NewReader(c.game.Files[path]))
}

// holdings are the levels that were found.
type holdings struct {
	// paths are the files and folders for the gate to read, and ignored the exceptions in those folders.
	paths, ignored []string
	files          []levelFile
	doubts         []string
}

func (c *initCommand) gather(layout format.Layout, args []string) (found holdings) {
	for _, arg := range args {
		all, _ := c.input.filesAt(arg) // load has met any error
		all = slices.DeleteFunc(all, func(path string) bool { return path != arg && holdsNoLevel(path) })
		files, suspects := c.sortOut(layout, arg, all)
		originals := copiesAmong(files)
		kept := slices.Collect(maps.Keys(suspects))
		for _, file := range files {
			if original, isCopy := originals[file.name]; isCopy {
				found.doubts = append(found.doubts, fmt.Sprintf("%s is left out as a copy of %s", file.name, original))
				continue
			}
			kept, found.files = append(kept, file.name), append(found.files, file)
			found.doubts = append(found.doubts, doubtsAbout(file)...)
		}
		for _, path := range inNaturalOrder(slices.Collect(maps.Keys(suspects))) {
			found.doubts = append(found.doubts, withAdvice(inFile(path, suspects[path])).Error())
		}
		if len(kept) == 0 {
			found.doubts = append(found.doubts, arg+" is left out, since it has no level")
			continue
		}
		root := rootOf(arg, kept, all)
		found.paths = append(found.paths, root)
		found.ignored = append(found.ignored, exceptionsIn(root, kept, all)...)
	}
	found.ignored = append(found.ignored, c.input.ignored...)
	return found
}

// sortOut returns the files that have levels, and the errors of those that can't be read and may have some. The gate
// gets both. A file that has nothing like a level is neither.
func (c *initCommand) sortOut(layout format.Layout, arg string, paths []string) ([]levelFile, map[string]error) {
	var files []levelFile
	packs, errs := map[string]*format.Pack{}, map[string]error{}
	kinds, series := map[string]bool{}, map[string]bool{}
	for _, path := range paths {
		if _, isLoaded := c.game.Files[path]; isLoaded {
			packs[path], errs[path] = c.read(layout, path)
		}
		if pack := packs[path]; pack != nil && slices.ContainsFunc(pack.Levels, isValid) {
			kinds[kindOfFile(path)], series[seriesOf(path)] = true, true
		}
	}
	hasRoom := func(g grid.Grid) bool { return len(g.Lists) > 0 || len(g.Layers) > 1 || g.Layers[0].IsWalledIn() }
	suspects := map[string]error{}
	for _, path := range paths {
		err, wasRead := errs[path]
		if !wasRead {
			continue
		}
		if errors.Is(err, record.ErrLonePar) || err != nil && series[seriesOf(path)] {
			suspects[path] = err
			continue
		}
		// An error with a line is about something that may be a board.
		_, hasTrace := errors.AsType[*record.Error](err)
		if errors.Is(err, record.ErrNoLevel) && (!hasTrace || isSourceCode().MatchString(path)) {
			continue
		}
		isLikely := path == arg || kinds[kindOfFile(path)] ||
			slices.ContainsFunc(beside(layout, path).Grids(bytes.NewReader(c.game.Files[path])), hasRoom)
		switch {
		case isLikely && err == nil:
			nameFlags(packs[path])
			files = append(files, levelFile{name: path, Pack: packs[path]})
		case isLikely:
			suspects[path] = err
		}
	}
	return files, suspects
}

// seriesOf is the same for files whose names differ only in their numbers. One that is still empty will be a level.
func seriesOf(path string) string {
	return filepath.Join(filepath.Dir(path), number().ReplaceAllString(filepath.Base(path), "0"))
}

func doubtsAbout(file levelFile) (doubts []string) {
	for _, warning := range file.Warnings {
		doubts = append(doubts, file.name+": "+warning)
	}
	if invalid := slices.DeleteFunc(slices.Clone(file.Levels), isValid); len(invalid) > 0 {
		doubts = append(doubts, fmt.Sprintf("%s (%d invalid in that file)", file.whyInvalid(invalid[0]), len(invalid)))
	}
	return doubts
}

func isValid(l format.Level) bool { return l.Err == nil }

// rootOf returns what the gate is to read for a path that was given. A folder stays a folder, so that the levels which
// are added later are checked. Only a whole project is narrowed, to the folder or the one source file with its levels.
func rootOf(arg string, kept, all []string) string {
	if !isProject(arg) || len(kept) == len(all) {
		return arg
	}
	if len(kept) == 1 && isSourceCode().MatchString(kept[0]) {
		return kept[0]
	}
	root := filepath.Dir(kept[0])
	for slices.ContainsFunc(kept, func(path string) bool { return !isWithin(path, root) }) {
		root = filepath.Dir(root)
	}
	// Levels in maps/easy are likely to be followed by others in maps/hard.
	top := filepath.Clean(arg)
	for parent := filepath.Dir(root); isWithin(parent, arg) && parent != top; parent = filepath.Dir(root) {
		if slices.ContainsFunc(all, func(path string) bool { return isWithin(path, parent) && !isWithin(path, root) }) {
			break
		}
		root = parent
	}
	return root
}

// exceptionsIn returns the files below a root that are not kept, or a whole folder of them where it has no level.
func exceptionsIn(root string, kept, all []string) (ignored []string) {
	hasLevels := map[string]bool{}
	for _, path := range kept {
		for ; !hasLevels[path]; path = filepath.Dir(path) {
			hasLevels[path] = true
		}
	}
	for _, path := range all {
		if hasLevels[path] || !isWithin(path, root) {
			continue
		}
		for !hasLevels[filepath.Dir(path)] {
			path = filepath.Dir(path)
		}
		if !slices.Contains(ignored, path) {
			ignored = append(ignored, path)
		}
	}
	return ignored
}

// isWithin reports whether a path is a folder, or lies below it.
func isWithin(path, folder string) bool {
	inner, err := filepath.Rel(folder, path)
	return err == nil && inner != ".." && !strings.HasPrefix(inner, ".."+string(filepath.Separator))
}

// configText gives the paths as they are seen from the config's folder.
func configText(layout format.Layout, found holdings, folder string) ([]byte, error) {
	seen := func(paths []string) (from []string) {
		for _, path := range paths {
			to := absolute(path)
			if relative, err := filepath.Rel(absolute(folder), to); err == nil {
				to = relative
			}
			from = append(from, filepath.ToSlash(to))
		}
		return from
	}
	text, err := json.Marshal(struct {
		Files       []string `json:"files"`
		Ignore      []string `json:"ignore,omitzero"`
		Legend      string   `json:"legend,omitzero"`
		LevelsKey   string   `json:"levels-key,omitzero"`
		BoardKey    string   `json:"board-key,omitzero"`
		ParKey      string   `json:"par-key,omitzero"`
		LimitKey    string   `json:"limit-key,omitzero"`
		TitleKey    string   `json:"title-key,omitzero"`
		ListKeys    string   `json:"list-keys,omitzero"`
		Width       int      `json:"width,omitzero"`
		RowFirst    bool     `json:"row-first,omitzero"`
		FromOne     bool     `json:"from-one,omitzero"`
		EdgeIsWall  bool     `json:"edge-is-wall,omitzero"`
		SpareCrates bool     `json:"spare-crates,omitzero"`
		Cells       bool     `json:"cells,omitzero"`
		Encoding    string   `json:"encoding,omitzero"`
	}{
		seen(found.paths), seen(found.ignored), layout.Legend.String(), layout.LevelsKey,
		layout.BoardKey, layout.ParKey,
		layout.LimitKey, layout.TitleKey, layout.ListKeys.String(), layout.Width, layout.RowFirst, layout.FromOne,
		layout.EdgeIsWall, layout.SpareCrates, layout.Cells && found.files[0].Format != format.Tiled, layout.Encoding,
	}, jsontext.WithIndent("  "))
	return append(text, '\n'), err
}
