package main

import (
	"os"
	"testing"
)

func TestTheGeneratedPageIsFresh(t *testing.T) {
	want, err := bundle("../../../curate/review/page")
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile("../generated.html"); err != nil || string(got) != want {
		t.Errorf("generated.html is out of date (%v): run go generate ./internal/playpage", err)
	}
}
