package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"testing"
)

// BenchmarkScale runs each command on 10,000 levels and on 100,000. It reports how time and allocated memory grow,
// over how the file does: at 1, they grow just as fast. Run it with -benchtime 1x.
func BenchmarkScale(b *testing.B) {
	counts, folder := [2]int{10_000, 100_000}, b.TempDir()
	path := func(count int) string { return filepath.Join(folder, fmt.Sprint(count, ".json")) }
	generate := func(count int) []string {
		return []string{"generate", "--count", strconv.Itoa(count), "--seed", "1", "--difficulty", "easy", "--size", "8x8", "--crates", "3"}
	}
	for _, name := range []string{"generate", "verify", "list", "accept", "export"} {
		b.Run(name, func(b *testing.B) {
			var seconds, allocated, size [2]float64
			for i, count := range counts {
				args := map[string][]string{
					"generate": generate(count), "verify": {"verify"}, "list": {"curate", "list"},
					"accept": {"curate", "accept", "--limit", "1"}, "export": {"export", "--status", "pending"},
				}[name]
				if name == "generate" {
					_ = os.Remove(path(count)) // there may be none
				} else {
					measureCommand(b, path(count), append(generate(count), "--resume"))
				}
				seconds[i], allocated[i] = measureCommand(b, path(count), args)
				info, err := os.Stat(path(count))
				if err != nil {
					b.Fatal(err)
				}
				size[i] = float64(info.Size())
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(seconds[1], "s/100k")
			b.ReportMetric(seconds[1]/seconds[0]/(size[1]/size[0]), "time-growth")
			b.ReportMetric(allocated[1]/allocated[0]/(size[1]/size[0]), "memory-growth")
		})
	}
}

func measureCommand(b *testing.B, path string, args []string) (seconds, allocated float64) {
	root := newRootCommand()
	root.SetArgs(slices.Concat(args, []string{"--levels", path}))
	root.SetOut(io.Discard)
	root.SetErr(io.Discard)
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := b.Elapsed()
	if err := root.ExecuteContext(b.Context()); err != nil {
		b.Fatal(err)
	}
	seconds = (b.Elapsed() - start).Seconds()
	runtime.ReadMemStats(&after)
	return seconds, float64(after.TotalAlloc - before.TotalAlloc)
}
