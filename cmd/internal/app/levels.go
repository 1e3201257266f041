package app

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/cycad-engine/cycad/formats/trespasser"
)

// scenesUnder returns the Trespasser levels in and a little below a folder, with paths that begin with it.
func scenesUnder(folder string) []trespasser.Listed {
	if folder == "" {
		return nil
	}
	scenes := trespasser.List(os.DirFS(folder))
	for i, scene := range scenes {
		scenes[i].Path = filepath.Join(folder, filepath.FromSlash(scene.Path))
	}
	return scenes
}

// typedPath makes a whole path of one that may be quoted, relative or start with ~.
func typedPath(typed string) string {
	typed = strings.Trim(strings.TrimSpace(typed), `"'`)
	if home, err := os.UserHomeDir(); err == nil && (typed == "~" || strings.HasPrefix(filepath.ToSlash(typed), "~/")) {
		typed = home + typed[1:]
	}
	if typed != "" && typed == filepath.VolumeName(typed) {
		typed += string(filepath.Separator) // D: alone is wherever the program last was on that drive
	}
	if whole, err := filepath.Abs(typed); err == nil {
		return whole
	}
	return typed
}
