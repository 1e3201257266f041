package session

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/savefile"
	"github.com/cycad-engine/cycad/mods"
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

// Suspended is a game in play that is held while its files are read again.
type Suspended struct {
	save *savefile.Save
	// prefabs are those of the things that play has made.
	prefabs []string
}

// Hold returns the game as it now is, for [Setup].Resume.
func (s *Session) Hold() (*Suspended, error) {
	save, err := s.Snapshot()
	held := &Suspended{save: save}
	for _, identity := range ecs.Identities.All(s.World) {
		if identity.Prefab != "" && !slices.Contains(held.prefabs, identity.Prefab) {
			held.prefabs = append(held.prefabs, identity.Prefab)
		}
	}
	return held, err
}

// check refuses files in which a prefab that is in play is wrong. Loading would leave its things out, and mending the file would not bring them back.
func (s *Suspended) check(level *asset.Level, catalogue *mods.Catalogue) (err error) {
	if s == nil {
		return nil
	}
	world := ecs.NewWorld(level, catalogue, 0)
	for _, name := range s.prefabs {
		_, wrong := world.FindPrefab(name)
		err = errors.Join(err, wrong)
	}
	return err
}
