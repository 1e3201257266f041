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

// folder finds a level's files in any letter case: beside the level, then in its mod, then in the game.
// Stored paths come from the developers' machines. They are only matched against listings, and so never lead elsewhere.
type folder struct {
	fsys fs.FS
	// dirs are the places to look in, in order. The first holds the level.
	dirs []string
	// home is the folder of the mod or the game that the level is part of.
	home     string
	listings map[string]*listing
}

// listing is the names in one folder.
type listing struct {
	// files and folders hold names by their small letters. Each list is sorted.
	files, folders map[string][]string
	err            error
}

func newFolder(fsys fs.FS, dirs ...string) *folder {
	return &folder{fsys: fsys, dirs: dirs, listings: map[string]*listing{}}
}

// openFolder finds the places that serve the levels in a folder.
func openFolder(fsys fs.FS, dir string) (*folder, error) {
	f := newFolder(fsys, dir)
	if err := f.list(dir).err; err != nil {
		return nil, err
	}
	f.home = homeOf(dir)
	f.addRoot(f.home)
	for above, depth := f.home, 0; above != "." && depth < modDepth; depth++ {
		above = path.Dir(above)
		if f.isGame(above) {
			f.addRoot(above)
			break
		}
	}
	return f, nil
}

// addRoot adds the folder of a mod or a game to the places to look in, after its data folder.
func (f *folder) addRoot(root string) {
	data, found := f.subfolder(root, dataFolder)
	if found && !slices.Contains(f.dirs, data) {
		f.dirs = append(f.dirs, data)
	}
	if !slices.Contains(f.dirs, root) {
		f.dirs = append(f.dirs, root)
	}
}

func (f *folder) list(dir string) *listing {
	if l := f.listings[dir]; l != nil {
		return l
	}
	entries, err := fs.ReadDir(f.fsys, dir)
	l := &listing{files: map[string][]string{}, folders: map[string][]string{}, err: err}
	for _, entry := range entries {
		name, isFolder := entry.Name(), entry.IsDir()
		if entry.Type()&fs.ModeSymlink != 0 {
			info, err := fs.Stat(f.fsys, path.Join(dir, name))
			isFolder = err == nil && info.IsDir()
		}
		switch key := strings.ToLower(name); {
		case strings.HasPrefix(name, "._"): // macOS leaves such a file of attributes beside each file that it copies
		case isFolder:
			l.folders[key] = append(l.folders[key], name)
		default:
			l.files[key] = append(l.files[key], name)
		}
	}
	f.listings[dir] = l
	return l
}

// match returns the listed name for a stored one. One in the same letter case is preferred.
func match(listed map[string][]string, name string) (string, bool) {
	names := listed[strings.ToLower(name)]
	if len(names) == 0 {
		return "", false
	}
	return names[max(0, slices.Index(names, name))], true
}

func (f *folder) subfolder(dir, name string) (string, bool) {
	name, found := match(f.list(dir).folders, name)
	return path.Join(dir, name), found
}

// below returns the path of a file that a stored path leads to from one folder.
// Folders that differ only in letter case, as unpacking several archives leaves them, count as one.
func (f *folder) below(dir, stored string) (string, bool) {
	parts := pathParts(stored)
	if len(parts) == 0 {
		return "", false
	}
	if len(parts) == 1 {
		name, found := match(f.list(dir).files, parts[0])
		return path.Join(dir, name), found
	}
	for _, inner := range f.list(dir).folders[strings.ToLower(parts[0])] {
		if name, found := f.below(path.Join(dir, inner), strings.Join(parts[1:], "/")); found {
			return name, true
		}
	}
	return "", false
}

// seek returns the path of a file in the first place that has any of the stored paths, the earlier ones first.
func (f *folder) seek(stored ...string) (string, bool) {
	for _, dir := range f.dirs {
		for _, one := range stored {
			if name, found := f.below(dir, one); found {
				return name, true
			}
		}
	}
	return "", false
}

// find returns the path of a file, by the last part of a stored path alone. If there is none, it returns that part.
func (f *folder) find(stored string) (string, bool) {
	if name, found := f.seek(baseName(stored)); found {
		return name, true
	}
	return baseName(stored), false
}

// withExtension returns the sorted names of some of the files in one folder.
func (f *folder) withExtension(dir, extension string) (names []string) {
	for key, alike := range f.list(dir).files {
		if hasExtension(key, extension) {
			names = append(names, alike...)
		}
	}
	slices.Sort(names)
	return names
}

// parseFile reads a file that [folder.find] finds. If there is none, the error wraps [fs.ErrNotExist].
func parseFile[T any](f *folder, stored string, parse func(name string, data []byte) (T, error)) (none T, err error) {
	name, found := f.find(stored)
	if !found {
		return none, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	}
	return parsePath(f, name, parse)
}

// parsePath reads a file that has been found.
func parsePath[T any](f *folder, name string, parse func(name string, data []byte) (T, error)) (none T, err error) {
	data, err := safefile.Read(f.fsys, name, maxFileSize)
	if err != nil {
		return none, err
	}
	return parse(name, data)
}

func pathParts(stored string) []string {
	return slices.DeleteFunc(strings.FieldsFunc(stored, func(r rune) bool { return r == '\\' || r == '/' }), func(part string) bool { return part == "." })
}

// tails returns a stored path, and what is left as its leading folders are dropped one by one.
func tails(stored string) (paths []string) {
	const deepest = 16
	parts := pathParts(stored)
	for i := max(0, len(parts)-deepest); i < len(parts); i++ {
		paths = append(paths, strings.Join(parts[i:], "/"))
	}
	return paths
}

func baseName(stored string) string { return stored[strings.LastIndexAny(stored, `\/`)+1:] }

func stem(stored string) string {
	name := baseName(stored)
	return strings.TrimSuffix(name, path.Ext(name))
}

func hasExtension(name, extension string) bool { return strings.EqualFold(path.Ext(name), extension) }
