package curate

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// jobs are in the order of the package's doc.
var jobs = []string{"doc", "store", "playtest", "gate", "rank", "run", "import"}

func jobOf(file string) int {
	job, _, _ := strings.Cut(strings.TrimSuffix(file, ".go"), "_")
	return slices.Index(jobs, job)
}

func TestCallsBetweenJobsRunOneWay(t *testing.T) {
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range must(filepath.Glob("*.go")) {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		if jobOf(name) < 0 {
			t.Errorf("%s belongs to none of the jobs %v", name, jobs)
		}
		files = append(files, must(parser.ParseFile(positions, name, nil, 0)))
	}
	// Only our own names matter, so imports that can't be found are passed over.
	config := types.Config{Importer: importer.ForCompiler(positions, "gc", nil), Error: func(error) {}}
	info := types.Info{Uses: map[*ast.Ident]types.Object{}}
	own, _ := config.Check("curate", positions, files, &info)
	between := 0
	for use, object := range info.Uses {
		from, to := positions.Position(use.Pos()), positions.Position(object.Pos())
		if object.Pkg() != own || jobOf(from.Filename) == jobOf(to.Filename) {
			continue
		}
		if between++; jobOf(from.Filename) < jobOf(to.Filename) {
			t.Errorf("%s uses %s, of the later job in %s", from, use.Name, to.Filename)
		}
	}
	if between == 0 {
		t.Error("no use of one job by another was found")
	}
}
