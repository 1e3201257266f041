package modfiles

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cycad-engine/cycad/formats/model"
	"github.com/cycad-engine/cycad/formats/picture"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/store"
)

var (
	// notice matches the names, in lower case, of the files that go with a work: README.md, LICENSE-models.txt.
	notice = regexp.MustCompile(`^(read_?me|licen[cs]es?|copying|copyright|notices?|credits|authors|attributions?|changelog)([-_. ].*)?$`)
	// noticeExtensions leave out an editor's backup or source of a notice.
	noticeExtensions = []string{"", ".md", ".markdown", ".txt", ".rst", ".html", ".pdf", ".rtf", ".mit", ".lesser"}
	markdownImage    = regexp.MustCompile(`!\[[^\]]*\]\(([^)\s]+)`)
)

// Usage notes which of a mod's files are opened.
type Usage struct {
	mod   *mods.Mod
	files fs.FS

	mutex  sync.Mutex
	opened map[string]bool
}

// Watch starts to note the use of a mod's files. Call it before any of its assets is read.
func Watch(m *mods.Mod) *Usage {
	u := &Usage{mod: m, files: m.Files, opened: map[string]bool{}}
	m.Files = u
	return u
}

// Open implements [fs.FS].
func (u *Usage) Open(name string) (fs.File, error) {
	file, err := u.files.Open(name)
	if err == nil {
		u.mutex.Lock()
		defer u.mutex.Unlock()
		u.opened[name] = true
	}
	return file, err
}

// Stat implements [fs.StatFS], so that looking for a file is not taken for using it.
func (u *Usage) Stat(name string) (fs.FileInfo, error) { return fs.Stat(u.files, name) }

// Contents divides the mod's files into those that a player needs and the rest, each in order. It needs whatever has
// been opened, whatever a script or another mod could ask for, what those name, its notices, and what matches a pattern.
func (u *Usage) Contents(patterns []string) (needed, rest []string) {
	all := filesOf(u.mod)
	for _, name := range all {
		if !isHidden(name) && isEntryPoint(name) {
			u.follow(name)
		}
	}
	for _, pattern := range patterns {
		matches, _ := fs.Glob(u.files, pattern) // the command has checked the pattern
		for _, match := range matches {
			_ = fs.WalkDir(u.files, match, func(name string, _ fs.DirEntry, _ error) error { u.opened[name] = true; return nil })
		}
	}
	used := u.usedFiles(all)
	folders := map[string]bool{".": true}
	for name := range used {
		for folder := path.Dir(name); !folders[folder]; folder = path.Dir(folder) {
			folders[folder] = true
		}
	}
	for folder := range folders {
		u.addNotices(used, folder)
	}
	for _, name := range all {
		if top, _, _ := strings.Cut(name, "/"); isNotice(top) && !isHidden(name) && isFile(u.mod, name) { // a LICENSES folder
			used[name] = true
		}
	}
	rest = slices.DeleteFunc(all, func(name string) bool { return used[name] || folders[name] })
	return slices.Sorted(maps.Keys(used)), rest
}

// isEntryPoint reports whether a file can be asked for although no other names it.
func isEntryPoint(name string) bool {
	folder, _, _ := strings.Cut(store.Fold(name), "/")
	switch extension := extensionOf(name); {
	case folder == "mod.toml", extension == ".lua", isAsset(name):
		return true
	case folder == store.FontsFolder:
		return store.IsFont(name)
	case folder == testsFolder:
		return extension == ".toml"
	case folder == "textures": // another mod can name these, and models, as ID:PATH
		return picture.IsFile(name)
	default:
		return folder == "models" && model.IsFile(name)
	}
}

// follow opens a file and those that it names. A check may never have read them, as when they override a mod that is not loaded.
func (u *Usage) follow(name string) {
	if model.IsFile(name) && !u.opened[name] {
		_, _, _ = model.Load(u, name) // one that is damaged is packed as it is
	}
	u.opened[name] = true
	if extensionOf(name) != ".toml" || store.Fold(name) == "mod.toml" {
		return
	}
	for _, l := range literalsIn(u.mod, name) {
		from, typed := store.File{Mod: u.mod, Path: name}, l.text
		if id, inside, named := strings.Cut(typed, ":"); named && store.Fold(id) == u.mod.ID {
			from.Path, typed = ".", inside
		}
		if extensionOf(typed) == "" {
			continue
		}
		if named, err := from.Beside(typed); err == nil && !u.opened[named.Path] {
			u.follow(named.Path)
		}
	}
}

// usedFiles returns the files that were opened, spelt as they are stored.
func (u *Usage) usedFiles(all []string) map[string]bool {
	used, spellings := map[string]bool{}, map[string]string{}
	for _, name := range all {
		spellings[name] = name
	}
	for _, name := range all {
		if spellings[store.Fold(name)] == "" {
			spellings[store.Fold(name)] = name
		}
	}
	for _, name := range slices.Sorted(maps.Keys(u.opened)) {
		if spellings[name] == "" && spellings[store.Fold(name)] == "" { // it lies in a hidden folder
			spellings[store.Fold(name)] = name
		}
		if isFile(u.mod, name) {
			used[cmp.Or(spellings[name], spellings[store.Fold(name)])] = true
		}
	}
	return used
}

func isNotice(name string) bool {
	return notice.MatchString(store.Fold(name)) && slices.Contains(noticeExtensions, extensionOf(name))
}

// addNotices adds the notices in a folder, with the pictures that they show.
func (u *Usage) addNotices(used map[string]bool, folder string) {
	for _, base := range store.NamesIn(u.files, folder) {
		file := store.File{Mod: u.mod, Path: path.Join(folder, base)}
		if !isNotice(base) || !isFile(u.mod, file.Path) {
			continue
		}
		used[file.Path] = true
		text, _ := file.Read() // packing reports a failure
		for _, link := range markdownImage.FindAllSubmatch(text, -1) {
			if picture, err := file.Beside(string(link[1])); err == nil && isFile(u.mod, picture.Path) {
				used[picture.Path] = true
			}
		}
	}
}
