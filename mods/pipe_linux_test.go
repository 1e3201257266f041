package mods

import (
	"path/filepath"
	"syscall"
	"testing"
)

func TestAPipeInAModKeepsNothingWaiting(t *testing.T) {
	root := tree{"mod.toml": manifestOf("a", "1.0", "")}.folder(t)
	for _, name := range []string{"overrides", "main.lua", "b.zip"} {
		if err := syscall.Mkfifo(filepath.Join(root, name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	_, err := loaded(t, Options{Paths: []string{root}}).Mods()[1].Read("main.lua")
	wantError(t, err, "main.lua", "not a file")
	_, err = Load(Options{UserFolder: root})
	wantError(t, err, "b.zip", "a folder or a zip")
}
