package editor

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/cmd/internal/modfiles"
	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/mods/store"
)

// A bare name means an asset of the mod in which it is typed, and a path starts from its file. So text that goes
// to another file must first say in full what it means.

// fullSpellings returns the names and paths that mean the same as some references in any file. The paths of files
// that are in no mod have none, and are returned apart.
func (s *scene) fullSpellings(references []store.Reference) (spellings document.Spellings, loose []store.File) {
	spellings = document.Spellings{}
	for _, r := range references {
		typed := document.Spelling{Key: r.Key, Text: r.Typed}
		switch id, short, _ := strings.Cut(r.Name, ":"); {
		case strings.Contains(r.Typed, ":"), spellings[typed] != "" && r.File.Mod == nil:
		case r.File.Mod == nil:
			// A mind's "never" names behaviours, which have no files. Any other name that the mod lacks stands for something of base.
			if r.Key == "never" || modfiles.Provides(store.ModByID(s.draft.Mods(), id), short) {
				spellings[typed] = r.Name
			}
		case r.File.Mod.ID != "":
			spellings[typed] = r.File.Mod.ID + ":" + r.File.Path
		case !slices.Contains(loose, r.File):
			loose = append(loose, r.File)
		}
	}
	return spellings, loose
}

// portable returns an entry with all that it names in mods spelt in full.
func (s *scene) portable(entry *document.Entry) *document.Entry {
	spellings, _ := s.fullSpellings(s.draft.References([]byte(entry.Source().Text)))
	return entry.Respelled(spellings)
}

// copyable returns the text of an item as this level's file must have it, for a copy.
func (s *scene) copyable(it *item) *document.Entry {
	if it.entry.Parent == nil {
		return it.entry
	}
	return s.portableOnce(it)
}

func (s *scene) portableOnce(it *item) *document.Entry {
	if it.mentions.portable == nil {
		it.mentions.portable = s.whole(s.portable(it.entry))
	}
	return it.mentions.portable
}

// whole returns an object of an extracted level without the keys that leave its colliders and parts to other entries there.
func (s *scene) whole(entry *document.Entry) *document.Entry {
	id, _, _ := strings.Cut(entry.Get("prefab").Text(), ":")
	if m := store.ModByID(s.draft.Mods(), id); m == nil || !m.Extracted {
		return entry
	}
	return entry.Less("parts", "solid")
}

// standsAlone reports whether an inherited item's keys say all that it is. Those of an original game's own level do not.
func (s *scene) standsAlone(it *item) bool {
	switch it.entry.Kind {
	case kindObject, kindCreature:
		return slices.ContainsFunc([]string{"prefab", "species", "model", "generator", "box", "occluder"}, it.entry.Table().Has)
	default:
		return !s.extendsOriginal()
	}
}

// extendsOriginal reports whether the level extends the files of Trespasser itself.
func (s *scene) extendsOriginal() bool { return s.draft.IsOverImport() }

func isOriginal(file string) bool {
	return slices.Contains([]string{".scn", ".grf"}, store.Fold(path.Ext(file)))
}

// export returns the entries of some items as any other file must have them, and the files that must go with them.
func (s *scene) export(items []*item, library *Library) (entries []*document.Entry, local localFiles) {
	var own []byte
	for _, it := range items {
		if it.entry.Parent == nil {
			own = append(append(own, '\n'), it.entry.Text...)
		}
	}
	spellings, loose := s.fullSpellings(s.draft.References(own))
	for _, it := range items {
		if it.entry.Parent == nil {
			entries = append(entries, it.entry.Respelled(spellings))
		} else {
			entries = append(entries, s.portableOnce(it))
		}
	}
	return entries, library.localFiles(loose)
}

// localFiles are files beside a level that is in no mod, by their paths from its folder.
type localFiles struct {
	folder string
	files  []string
}

// localFiles returns some files, and those that the models among them need.
func (l *Library) localFiles(files []store.File) (local localFiles) {
	for _, f := range files {
		local.folder, _ = filepath.Abs(f.Mod.Path) // without a working folder, no level opens
		local.files = append(local.files, f.Path)
		if l.catalogue.Models.IsFile(f.Path) {
			_, _, _ = l.catalogue.Models.Load(notingFS{f.Mod.Files, &local.files}, f.Path) // one that is damaged goes as it is
		}
	}
	slices.Sort(local.files)
	local.files = slices.Compact(local.files)
	return local
}

// notingFS lists the files that are opened.
type notingFS struct {
	files  fs.FS
	opened *[]string
}

func (n notingFS) Open(name string) (fs.File, error) {
	file, err := n.files.Open(name)
	if err == nil {
		*n.opened = append(*n.opened, name)
	}
	return file, err
}

// copyTo puts the files at the same paths from another folder. It replaces none, and copies none if one is in the way.
func (l localFiles) copyTo(folder string) error {
	const maxSize = 1 << 30 // bytes
	if len(l.files) == 0 {
		return nil
	}
	root, err := os.OpenRoot(l.folder)
	if err != nil {
		return err
	}
	defer root.Close() //nolint:errcheck // it only read
	missing := map[string][]byte{}
	for _, name := range l.files {
		data, err := safefile.Read(store.InAnyCase(root.FS()), name, maxSize)
		if err != nil {
			return fmt.Errorf("%s: %w", filepath.Join(l.folder, name), store.Cause(err))
		}
		target := filepath.Join(folder, filepath.FromSlash(name))
		if there, err := safefile.ReadPath(target, maxSize); errors.Is(err, fs.ErrNotExist) {
			missing[target] = data
		} else if !bytes.Equal(there, data) {
			return fmt.Errorf("%s is another file than %s; rename one of them", target, filepath.Join(l.folder, name))
		}
	}
	for target, data := range missing {
		if err := writeNew(target, data); err != nil {
			return err
		}
	}
	return nil
}

// writeNew writes a file that must not be there yet, and makes its folder.
func writeNew(file string, data []byte) error {
	if _, err := os.Lstat(file); err == nil {
		return fmt.Errorf("there is already a %s; choose another name", file)
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return safefile.WriteBytes(file, data)
}
