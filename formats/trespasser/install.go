package trespasser

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// dataFolder is where a game or a mod keeps its levels.
	dataFolder = "data"
	// modDepth is how many folders below the game's own a mod, or a folder of saves, may lie.
	modDepth = 3
	// listDepth is how many folders down scenes are listed: a mod's lie in mods/NAME/data.
	listDepth = 3
	// maxListed bounds the folders that one listing opens, so that naming a whole disk does not hang.
	maxListed = 500
)

// campaign is the game's levels in the order of play.
var campaign = [...]struct{ stem, title string }{
	{"be", "The Beach"}, {"jr", "Jungle Road"}, {"ij", "Industrial Jungle"}, {"it", "The Town"},
	{"lab", "The Lab"}, {"as", "The Ascent, Part 1"}, {"as2", "The Ascent, Part 2"}, {"sum", "The Summit"},
}

// homeOf returns the folder of the mod or the game that keeps levels in a folder.
func homeOf(dir string) string {
	if strings.EqualFold(path.Base(dir), dataFolder) {
		return path.Dir(dir)
	}
	return dir
}

// isGame reports whether a folder is an installed game or its disc: its data folder has one of the game's levels or sound packs.
func (f *folder) isGame(dir string) bool {
	data, found := f.subfolder(dir, dataFolder)
	if !found {
		return false
	}
	files := f.list(data).files
	for _, level := range campaign {
		if files[level.stem+".scn"] != nil || files[level.stem+".grf"] != nil {
			return true
		}
	}
	for _, source := range packSources {
		if name := strings.ToLower(source.file); files[name] != nil || f.list(dir).files[name] != nil {
			return true
		}
	}
	return slices.ContainsFunc(f.withExtension(dir, ".exe"), isGameProgram)
}

// Locate returns what [Load] needs for a level on disk: the folder of the game or the mod that it is part of,
// or else its own, and its path in that.
func Locate(file string) (fsys fs.FS, name string) {
	root, name := locate(file)
	return os.DirFS(root), name
}

func locate(file string) (root, name string) {
	if whole, err := filepath.Abs(file); err == nil {
		file = whole
	}
	root = filepath.Dir(file)
	if strings.EqualFold(filepath.Base(root), dataFolder) {
		root = filepath.Dir(root)
	}
	for above, depth := root, 0; depth < modDepth; depth++ {
		above = filepath.Dir(above)
		if newFolder(os.DirFS(above)).isGame(".") {
			root = above
			break
		}
	}
	name, _ = filepath.Rel(root, file) // one lies below the other
	return root, filepath.ToSlash(name)
}

// After returns the file of a level that one on disk leads on to, if its mod or its game has it.
func After(file, next string) (string, bool) {
	root, name := locate(file)
	f, err := openFolder(os.DirFS(root), path.Dir(name))
	if err != nil {
		return "", false
	}
	name, found := f.find(next)
	return filepath.Join(root, filepath.FromSlash(name)), found
}

// SceneKind says what a scene is to a player.
type SceneKind uint8

// The kinds of scene, in the order in which they are listed.
const (
	CampaignLevel SceneKind = iota // one of the game's eight
	FanStart                       // where a fan mission begins
	FanLevel                       // any other scene of a fan mission
	OtherScene                     // a save, a test scene or a level by itself
)

// Listed is a scene that [List] has found.
type Listed struct {
	Path, Title string
	Kind        SceneKind
}

// List returns the scenes in and a little below a folder: the game's levels in the order of play, then fan missions, then the rest.
func List(fsys fs.FS) []Listed {
	f := newFolder(fsys)
	var levels [len(campaign)]Listed
	var rest []Listed
	for _, dir := range f.foldersBelow() {
		names := f.withExtension(dir, ".scn")
		if len(names) == 0 {
			continue
		}
		home := homeOf(dir)
		settings, isMod, _ := f.missionAt(home) // loading the level reports what is wrong with its settings
		isMod = isMod || strings.EqualFold(path.Base(path.Dir(home)), "mods")
		for _, name := range names {
			scene := Listed{Path: path.Join(dir, name), Kind: OtherScene}
			scene.Title = strings.TrimSuffix(scene.Path, path.Ext(name))
			i := campaignIndex(name)
			switch {
			case isMod:
				scene.Kind, scene.Title = FanLevel, stem(name)
				if home != "." {
					scene.Title = path.Base(home) + ": " + stem(name)
				}
				if strings.EqualFold(name, settings.startLevel()) {
					scene.Kind = FanStart
				}
			case i >= 0 && levels[i].Path == "":
				levels[i] = Listed{Path: scene.Path, Title: campaign[i].title}
				continue
			}
			rest = append(rest, scene)
		}
	}
	slices.SortStableFunc(rest, func(a, b Listed) int { return cmp.Compare(a.Kind, b.Kind) })
	return append(slices.DeleteFunc(levels[:], func(l Listed) bool { return l.Path == "" }), rest...)
}

// First returns the scene with which the game or the fan mission in a folder begins.
func First(fsys fs.FS) (string, bool) {
	f, err := openFolder(fsys, ".")
	if err != nil {
		return "", false
	}
	settings, _, _ := f.missionAt(".") // loading the level reports what is wrong with its settings
	if start := settings.startLevel(); start != "" {
		return f.seek(start)
	}
	return f.seek(campaign[0].stem + ".scn")
}

// Title returns the title of one of the game's levels on disk, or nothing for any other file.
func Title(file string) string {
	i := campaignIndex(filepath.Base(file))
	if i < 0 {
		return ""
	}
	return campaign[i].title
}

func campaignIndex(name string) int {
	for i, level := range campaign {
		if strings.EqualFold(name, level.stem+".scn") {
			return i
		}
	}
	return -1
}

// foldersBelow returns the top folder and those a little below it, nearest first, but for the hidden ones.
// The top's data folder comes before the top itself, where saves lie.
func (f *folder) foldersBelow() []string {
	dirs := []string{"."}
	for i := 0; i < len(dirs) && len(dirs) < maxListed; i++ { // the list grows on the way
		if strings.Count(dirs[i], "/")+1 >= listDepth {
			break
		}
		folders := f.list(dirs[i]).folders
		for _, key := range slices.Sorted(maps.Keys(folders)) {
			for _, name := range folders[key] {
				if !strings.HasPrefix(name, ".") {
					dirs = append(dirs, path.Join(dirs[i], name))
				}
			}
		}
	}
	if data, found := f.subfolder(".", dataFolder); found {
		dirs = slices.Insert(slices.DeleteFunc(dirs, func(dir string) bool { return dir == data }), 0, data)
	}
	return dirs[:min(len(dirs), maxListed)]
}
