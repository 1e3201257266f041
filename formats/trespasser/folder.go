package trespasser

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/formats/safefile"
)

// maxFileSize is the most bytes that one file may have. The demo's largest has 30 million.
const maxFileSize = 512 << 20

// folder finds a level's files by their last name alone, in any letter case. Stored paths
// come from the developers' machines, and never lead out of it.
type folder struct {
	fsys  fs.FS
	dir   string
	names []string // sorted
}

func openFolder(fsys fs.FS, dir string) (*folder, error) {
	entries, err := fs.ReadDir(fsys, dir)
	if err != nil {
		return nil, err
	}
	f := &folder{fsys: fsys, dir: dir}
	for _, entry := range entries {
		// macOS leaves a "._" file of attributes beside each file that it copies.
		if !entry.IsDir() && !strings.HasPrefix(entry.Name(), "._") {
			f.names = append(f.names, entry.Name())
		}
	}
	return f, nil
}

// find returns the path of a file. A name in the same letter case is preferred.
func (f *folder) find(stored string) (string, bool) {
	name := baseName(stored)
	i := slices.Index(f.names, name)
	if i < 0 {
		i = slices.IndexFunc(f.names, func(n string) bool { return strings.EqualFold(n, name) })
	}
	if i < 0 {
		return name, false
	}
	return path.Join(f.dir, f.names[i]), true
}

func (f *folder) withExtension(extension string) []string {
	return slices.DeleteFunc(slices.Clone(f.names), func(n string) bool { return !hasExtension(n, extension) })
}

// parseFile reads a file of the folder. If there is none, the error wraps [fs.ErrNotExist].
func parseFile[T any](f *folder, stored string, parse func(name string, data []byte) (T, error)) (none T, err error) {
	name, found := f.find(stored)
	if !found {
		return none, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	}
	data, err := safefile.Read(f.fsys, name, maxFileSize)
	if err != nil {
		return none, err
	}
	return parse(name, data)
}

func baseName(stored string) string { return stored[strings.LastIndexAny(stored, `\/`)+1:] }

func stem(stored string) string {
	name := baseName(stored)
	return strings.TrimSuffix(name, path.Ext(name))
}

func hasExtension(name, extension string) bool { return strings.EqualFold(path.Ext(name), extension) }
