package trespasser

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// LocateOver is [Locate] for a player whose copy of the game is in a folder, which may be that of the game or its data, or empty.
// A level that lies in no game is read as if its folder were among that copy's mods.
func LocateOver(file, game string) (fsys fs.FS, name string) {
	root, name := locate(file)
	own := os.DirFS(root)
	if game == "" || newFolder(own).isGame(".") {
		return own, name
	}
	if strings.EqualFold(filepath.Base(game), dataFolder) {
		game = filepath.Dir(game)
	}
	m := mounted{game: os.DirFS(game), mod: own, at: "mods/" + filepath.Base(root)}
	if !fs.ValidPath(m.at) || !newFolder(m.game).isGame(".") {
		return own, name
	}
	return m, m.at + "/" + name
}

// mounted is a game's files, with those of a mod from elsewhere at one path among them.
type mounted struct {
	game, mod fs.FS
	at        string
}

func (m mounted) resolve(name string) (fs.FS, string) {
	if name == m.at {
		return m.mod, "."
	}
	if inner, found := strings.CutPrefix(name, m.at+"/"); found {
		return m.mod, inner
	}
	return m.game, name
}

// Open implements [fs.FS].
func (m mounted) Open(name string) (fs.File, error) {
	fsys, name := m.resolve(name)
	return fsys.Open(name)
}

// Stat implements [fs.StatFS], so that a pipe is refused without being opened.
func (m mounted) Stat(name string) (fs.FileInfo, error) { return fs.Stat(m.resolve(name)) }
