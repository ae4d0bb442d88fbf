package textfile

import (
	"bytes"
	"errors"
	"fmt"

	"cratemill/internal/record"
	"cratemill/level/format/internal/draft"
)

// This file names the files that are not read, and says what to do with them.

const dumpAdvice = "have the game print each level as rows of text or as JSON, and give cratemill those"

var archives = []struct{ magic, name string }{
	{"PK\x03\x04", "zip"}, {"7z\xbc\xaf", "7z"}, {"Rar!\x1a", "rar"}, {"\xfd7zXZ", "xz"},
	{"BZh91AY", "bzip2"}, {"\x28\xb5\x2f\xfd", "zstd"}, {"\x1f\x8b", "second gzip"},
}

func refuseArchive(head []byte) error {
	for _, archive := range archives {
		if bytes.HasPrefix(head, []byte(archive.magic)) {
			return fmt.Errorf("this is a %s archive: unpack it first", archive.name)
		}
	}
	return nil
}

// refuseBinary lets text have a stray zero, and any number at its end, where old programs pad it.
func refuseBinary(head []byte) error {
	if bytes.HasPrefix(head, []byte("\x89PNG")) {
		return errors.New("this is not a text file, and pictures aren't read: " + dumpAdvice)
	}
	content := bytes.TrimRight(head, "\x00")
	if bytes.Count(content, []byte{0}) > 1 || len(content) == 0 && len(head) > 0 {
		fault := record.ErrorAt(1, "this is not a text file, unless it is UTF-16 with no byte-order mark. "+
			"If it is binary, %s", dumpAdvice)
		fault.Fixes = draft.Fix("Encoding", "utf-16le")
		return fault
	}
	return nil
}

// scenes has what stands near the start of each engine's files.
var scenes = []struct{ sign, name string }{
	{"[gd_scene", "a Godot scene or resource"}, {"[gd_resource", "a Godot scene or resource"},
	{"%TAG !u!", "a Unity scene or asset"}, {`GMRoom"`, "a GameMaker room"},
	{`"cc.SceneAsset"`, "a Cocos Creator scene"}, {`"LDtk Project JSON"`, "an LDtk project"},
}

// RefuseScene returns an error if the text is a file of a game engine.
func RefuseScene(text []byte) error {
	for _, scene := range scenes {
		if bytes.Contains(text[:min(len(text), headSize)], []byte(scene.sign)) {
			return fmt.Errorf("this is %s, and %w: %s", scene.name, record.ErrScene, dumpAdvice)
		}
	}
	return nil
}
