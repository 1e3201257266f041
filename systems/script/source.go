package script

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/sandbox"
	"github.com/cycad-engine/cycad/mods/store"
)

const (
	// mainFile is the script of a mod.
	mainFile = "main.lua"
	// levelID is the id of the program that a level's script runs as.
	levelID = "level"
)

const (
	// looseFileKey is the key of a program's first file where that is not read through a mod. Others' are mod:path.
	looseFileKey = "the script"
	// typedPrefix begins the key of a line that was typed in the console. The line itself follows.
	typedPrefix = "=console "
)

// origin is where a program comes from.
type origin struct {
	// id is the first half of its behaviours' names, and title is how errors begin.
	id, title string
	// mod is the id of the mod whose files it may require, or empty.
	mod string
	// version is that of the mod.
	version string
	entry   sourceFile
}

// sourceFile is a file of Lua, and what it held when it was last read.
type sourceFile struct {
	// name is for messages. Key is for saves, and is the same on every machine.
	name, key string
	read      func() ([]byte, error)
	// optional files may be missing, and fixed ones never change.
	optional, fixed bool
	text            []byte
}

func fileIn(m *mods.Mod, name string) sourceFile {
	return sourceFile{name: m.Where(name), key: m.ID + ":" + strings.ToLower(name), read: func() ([]byte, error) { return m.Read(name) }, fixed: m.Path == ""}
}

func fileAt(path string) sourceFile {
	return sourceFile{name: path, key: looseFileKey, read: func() ([]byte, error) {
		text, err := safefile.ReadPath(path, sandbox.MaxSource)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, store.Cause(err))
		}
		return text, nil
	}}
}

func fileOf(name string, text []byte) sourceFile {
	return sourceFile{name: name, key: looseFileKey, read: func() ([]byte, error) { return text, nil }, fixed: true}
}

// origins lists the programs of the game, in load order.
func (h *Host) origins() []origin {
	var origins []origin
	for _, m := range h.mods {
		entry := fileIn(m, mainFile)
		entry.optional = true
		origins = append(origins, origin{id: m.ID, title: "mod " + m.ID, mod: m.ID, version: m.Version, entry: entry})
	}
	if script := h.world.Level.Scripting.Script; script != nil {
		entry := fileOf(script.Name, script.Source)
		if script.OnDisk {
			entry = fileAt(script.Name)
		}
		level := origin{id: levelID, title: "the level's script", mod: script.Mod, entry: entry}
		if m := h.modByID(script.Mod); m != nil {
			level.version = m.Version
		}
		origins = append(origins, level)
	}
	return origins
}

// read reads a file and notes it as one of the program's.
func (p *program) read(file sourceFile) ([]byte, error) {
	var err error
	file.text, err = file.read()
	if i := slices.IndexFunc(p.files, func(f sourceFile) bool { return f.key == file.key }); i >= 0 {
		p.files[i] = file
	} else {
		p.files = append(p.files, file)
	}
	return file.text, err
}

// compile reads and compiles a file, once. An optional file that is missing gives nothing.
func (p *program) compile(file sourceFile) (*sandbox.Chunk, error) {
	if chunk := p.chunks[file.key]; chunk != nil {
		return chunk, nil
	}
	text, err := p.read(file)
	if file.optional && errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return p.compileAs(file.key, p.label(file), text)
}

// label returns the name by which Lua knows a file. Scripts can catch errors and keep their text,
// so in a program that is saved it holds no path of this machine.
func (p *program) label(file sourceFile) string {
	switch {
	case p.role != modRole:
		return file.name
	case file.key == looseFileKey:
		return p.id + ":" + filepath.Base(file.name)
	}
	return file.key
}

// withPaths puts the names of the program's files in place of their labels, for a message to a person.
func (p *program) withPaths(message string) string {
	var pairs []string
	for _, from := range append([]*program{p}, p.programs...) { // an error may come out of another mod's export
		for _, file := range slices.Concat(from.files, from.rejected) {
			pairs = append(pairs, file.name, file.name, from.label(file), file.name) // a name may hold a label
		}
	}
	return strings.NewReplacer(pairs...).Replace(message)
}

func (p *program) compileAs(key, name string, text []byte) (*sandbox.Chunk, error) {
	chunk, err := sandbox.Compile(name, text)
	if err == nil {
		p.chunks[key] = chunk
	}
	return chunk, err
}

// chunk returns the code that a key stands for: one of the program's files, or a line typed in the console.
func (p *program) chunk(key string) (*sandbox.Chunk, error) {
	if chunk := p.chunks[key]; chunk != nil {
		return chunk, nil
	}
	if line, typed := strings.CutPrefix(key, typedPrefix); typed {
		return p.compileAs(key, consoleID, []byte(line))
	}
	return nil, sandbox.ErrStale
}

// rereads compiles the files that a saved program had read, and reports whether they are as they were.
func (p *program) rereads(keys []string, digest []byte) bool {
	for _, key := range keys {
		file := p.entry
		if key != file.key {
			id, path, _ := strings.Cut(key, ":")
			owner := p.modByID(id)
			if owner == nil {
				return false
			}
			file = fileIn(owner, path)
		}
		_, _ = p.compile(file) // the saved program also lacked whatever fails here, if the digests agree
	}
	return bytes.Equal(p.digest(), digest)
}

// edited reports whether any of the program's files has changed since it, or the last reload that failed, read them.
func (p *program) edited() bool {
	seen := map[string]bool{}
	for _, f := range slices.Concat(p.rejected, p.files) {
		if f.fixed || seen[f.key] {
			continue
		}
		seen[f.key] = true
		if text, _ := f.read(); !bytes.Equal(text, f.text) { // a file that cannot be read counts as empty
			return true
		}
	}
	return false
}

// digest tells one version of the program's files from another. Their encodings, line ends and ways of storing accents do not count.
func (p *program) digest() []byte {
	sum := sha256.New()
	for _, f := range p.files {
		text, err := tomlfile.Text(f.name, f.text)
		if err != nil {
			text = f.text
		}
		sum.Write(bytes.ReplaceAll(norm.NFC.Bytes(text), []byte("\r\n"), []byte("\n")))
	}
	return sum.Sum(nil)
}

func (h *Host) modByID(id string) *mods.Mod { return store.ModByID(h.mods, id) }

// home returns the file from which the program's names and paths are followed: the level's script, or else its mod's main.lua.
func (p *program) home(catalogue *mods.Catalogue) store.File {
	if p.homeFile.Mod != nil {
		return p.homeFile
	}
	own, script := p.modByID(p.mod), p.world.Level.Scripting.Script
	p.homeFile = store.File{Mod: cmp.Or(own, store.ModByID(catalogue.Mods(), store.BaseID)), Path: mainFile}
	switch {
	case p.id != levelID || script == nil:
	case own != nil:
		if file, inMod := own.FileAt(script.Name); inMod {
			p.homeFile = file
		}
	case script.OnDisk:
		if folder, name, err := catalogue.HomeOf(script.Name); err == nil {
			p.homeFile = store.File{Mod: folder, Path: name}
		}
	}
	return p.homeFile
}
