package script

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/store"
)

// locate finds the file that a name in require stands for.
func (p *program) locate(name string) (owner *mods.Mod, path string, err error) {
	id, short, named := strings.Cut(name, ":")
	id = strings.ToLower(id)
	if !named {
		id, short = p.requiring, name
	}
	asker := p.modByID(p.requiring)
	depends := id == store.BaseID || id == p.requiring || asker != nil && asker.Dependency(id) != nil
	owner = p.modByID(id)
	switch {
	case id == "":
		return nil, "", errors.New(`a script outside any mod can require only base's files, as "base:NAME"`)
	case owner == nil && depends:
		return nil, "", fmt.Errorf("the mod %q is not loaded; ask cycad.version(%q) first", id, id)
	case !depends:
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
	file := fileIn(owner, path)
	key := file.key
	if value, seen := c.modules[key]; seen {
		if value == nil {
			c.fail("cannot require %q: it requires itself in a circle", name)
		}
		return c.give(value)
	}
	const fileFuel = 20_000
	c.charge(fileFuel)
	chunk, err := c.compile(file)
	if errors.Is(err, fs.ErrNotExist) {
		c.fail("cannot require %q: there is no %s", name, c.label(file))
	} else if err != nil {
		c.l.Error(lua.LString(err.Error()), 0)
	}
	outer := c.requiring
	c.modules[key], c.requiring = nil, owner.ID
	defer func() {
		c.requiring = outer
		if c.modules[key] == nil {
			delete(c.modules, key)
		}
	}()
	c.l.Push(c.box.Load(chunk))
	c.l.Push(lua.LString(name))
	c.l.Call(1, 1)
	c.modules[key] = c.l.Get(-1)
	if c.modules[key] == lua.LNil {
		c.modules[key] = lua.LTrue
	}
	return c.give(c.modules[key])
}
