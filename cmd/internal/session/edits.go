package session

import (
	"fmt"
	"hash/fnv"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// FileStamp returns a number that changes when one of the game's TOML files does: the level's, or any in a mod that is a folder.
// Any goroutine may call it.
func (s *Session) FileStamp() uint64 {
	sum := fnv.New64a()
	stampFile(sum, s.stage.source)
	for _, m := range s.Catalogue.Mods() {
		if m.Path == "" {
			continue
		}
		root := m.Path + string(filepath.Separator) // which follows a link to a folder, and finds nothing in a zip
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && path != root && entry.IsDir() && (entry.Name()[0] == '.' || entry.Name() == "tests") {
				return fs.SkipDir
			}
			stampFile(sum, path)
			return nil // what cannot be read has not changed
		})
	}
	return sum.Sum64()
}

func stampFile(sum io.Writer, path string) {
	if !strings.EqualFold(filepath.Ext(path), ".toml") || filepath.Base(path)[0] == '.' {
		return
	}
	if info, err := os.Stat(path); err == nil {
		fmt.Fprintln(sum, path, info.Size(), info.ModTime().UnixNano())
	}
}

// LoadedStamp returns what [Session.FileStamp] was as the level was read, if the setup asked to watch the files.
func (s *Session) LoadedStamp() uint64 { return s.stage.stamp }
