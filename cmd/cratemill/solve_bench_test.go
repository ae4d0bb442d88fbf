package main

import (
	"os"
	"path/filepath"
	"testing"
)

// BenchmarkSolveCommand runs the whole command on Boxoban, from reading the file to writing the answers. Set it
// beside the solver's BenchmarkBoxoban to see what is spent outside the search.
func BenchmarkSolveCommand(b *testing.B) {
	corpus := os.Getenv("CRATEMILL_CORPUS")
	if corpus == "" {
		b.Skip("CRATEMILL_CORPUS is not set")
	}
	out, err := os.Create(filepath.Join(b.TempDir(), "answers"))
	if err != nil {
		b.Fatal(err)
	}
	defer out.Close()
	for b.Loop() {
		root := newRootCommand()
		root.SetOut(out)
		root.SetArgs([]string{"solve", "--json", "--workers", "1", filepath.Join(corpus, "levels", "boxoban-hard-000.txt")})
		if err := root.ExecuteContext(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
}
