package script

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/sandbox"
	"github.com/cycad-engine/cycad/mods/store"
)

const mainFile, baseID, levelID = "main.lua", "base", "level"

// origin is where a program comes from.
type origin struct {
	// id is the first half of its behaviours' names, and title is how errors begin.
	id, title string
	// mod is the id of the mod whose files it may require, or empty.
	mod   string
	entry sourceFile
}

// sourceFile is a file of Lua, and what it held when it was last read.
type sourceFile struct {
	name string
	read func() ([]byte, error)
	// optional files may be missing, and fixed ones never change.
	optional, fixed bool
	text            []byte
}

func fileIn(m *mods.Mod, name string) sourceFile {
	return sourceFile{name: m.Where(name), read: func() ([]byte, error) { return m.Read(name) }, fixed: m.Path == ""}
}

func fileAt(path string) sourceFile {
	return sourceFile{name: path, read: func() ([]byte, error) {
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s: there is no such file", path)
		}
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close() //nolint:errcheck // nothing was written
		return io.ReadAll(io.LimitReader(file, sandbox.MaxSource+1))
	}}
}

func fileOf(name string, text []byte) sourceFile {
	return sourceFile{name: name, read: func() ([]byte, error) { return text, nil }, fixed: true}
}

// origins lists the programs of the game, in load order.
func (h *Host) origins() []origin {
	var origins []origin
	for _, m := range h.mods {
		entry := fileIn(m, mainFile)
		entry.optional = true
		origins = append(origins, origin{id: m.ID, title: "mod " + m.ID, mod: m.ID, entry: entry})
	}
	if script := h.world.Level.Scripting.Script; script != nil {
		entry := fileOf(script.Name, script.Source)
		if script.OnDisk {
			entry = fileAt(script.Name)
		}
		origins = append(origins, origin{id: levelID, title: "the level's script", mod: script.Mod, entry: entry})
	}
	return origins
}

// compile reads a file and notes it as one of the program's. An optional file that is missing gives nothing.
func (p *program) compile(file sourceFile) (*sandbox.Chunk, error) {
	var err error
	file.text, err = file.read()
	if !p.hasRead(file) {
		p.files = append(p.files, file)
	}
	if file.optional && errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return sandbox.Compile(file.name, file.text)
}

// edited reports whether any of the program's files has changed.
func (p *program) edited() bool {
	return slices.ContainsFunc(p.files, func(f sourceFile) bool {
		if f.fixed {
			return false
		}
		text, _ := f.read() // a file that cannot be read counts as empty
		return !bytes.Equal(text, f.text)
	})
}

// digest tells one version of the program's files from another.
func (p *program) digest() []byte {
	sum := sha256.New()
	for _, f := range p.files {
		sum.Write(f.text)
	}
	return sum.Sum(nil)
}

func (h *Host) modByID(id string) *mods.Mod {
	if i := slices.IndexFunc(h.mods, func(m *mods.Mod) bool { return m.ID == id }); i >= 0 {
		return h.mods[i]
	}
	return nil
}

// locate finds the file that a name in require stands for.
func (p *program) locate(name string) (owner *mods.Mod, path string, err error) {
	id, short, named := strings.Cut(name, ":")
	if id = strings.ToLower(id); !named {
		id, short = p.requiring, name
	}
	asker := p.modByID(p.requiring)
	depends := id == baseID || id == p.requiring ||
		asker != nil && slices.ContainsFunc(asker.Depends, func(d store.Dependency) bool { return d.ID == id })
	if owner = p.modByID(id); id == "" {
		return nil, "", errors.New(`a script outside any mod can require only base's files, as "base:NAME"`)
	} else if owner == nil || !depends {
		return nil, "", fmt.Errorf("the mod %q is not among those that mod.toml depends on", id)
	}
	path = strings.NewReplacer(".", "/", `\`, "/").Replace(strings.TrimSuffix(short, ".lua"))
	if !fs.ValidPath(path) {
		return nil, "", errors.New(`a name is a path inside the mod, such as "ai.herd" for ai/herd.lua`)
	}
	if _, err := fs.Stat(owner.Files, path+"/init.lua"); err == nil {
		path += "/init"
	}
	return owner, path + ".lua", nil
}

func require(c *call) int {
	name := c.text()
	owner, path, err := c.locate(name)
	if err != nil {
		c.fail("cannot require %q: %v", name, err)
	}
	key := owner.ID + ":" + strings.ToLower(path)
	if value, seen := c.modules[key]; seen {
		if value == nil {
			c.fail("cannot require %q: it requires itself in a circle", name)
		}
		return c.give(value)
	}
	const fileFuel = 20_000
	c.charge(fileFuel)
	chunk, err := c.compile(fileIn(owner, path))
	if errors.Is(err, fs.ErrNotExist) {
		c.fail("cannot require %q: there is no %s", name, owner.Where(path))
	} else if err != nil {
		c.l.Error(lua.LString(err.Error()), 0)
	}
	outer := c.requiring
	c.modules[key], c.requiring = nil, owner.ID
	defer func() {
		if c.requiring = outer; c.modules[key] == nil {
			delete(c.modules, key)
		}
	}()
	c.l.Push(c.box.Load(chunk))
	c.l.Push(lua.LString(name))
	c.l.Call(1, 1)
	if c.modules[key] = c.l.Get(-1); c.modules[key] == lua.LNil {
		c.modules[key] = lua.LTrue
	}
	return c.give(c.modules[key])
}
