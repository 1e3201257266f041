package script

import (
	"fmt"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/levels"
	"github.com/cycad-engine/cycad/mods/store"
)

// runAction is cycad.act.
func runAction(c *call) int {
	document := c.table()
	name, _ := document.Get(asset.Actions.Key).(string)
	if names := asset.Actions.Names(); asset.Actions.Named(strings.ToLower(strings.TrimSpace(name))) == nil {
		c.fail("action must be one of %s, not %.40q%s", strings.Join(names, ", "), name, tomlfile.Suggest(name, names))
	}
	catalogue, ok := c.world.Catalogue.(*mods.Catalogue)
	if !ok {
		c.fail("this game has no mods")
	}
	c.post()
	c.charge(spawnFuel + ecs.Identities.Len(c.world)/8)
	action, err := levels.ReadAction(catalogue.Store, c.home(catalogue), fmt.Sprintf("action %q", name), document)
	if err != nil {
		c.fail("%v", err)
	}
	made, err := c.world.Act(action)
	if err != nil {
		c.fail("%v", err)
	}
	return c.give(c.handle(made))
}

// home returns the file from which the program's names and paths are followed.
func (p *program) home(catalogue *mods.Catalogue) store.File {
	if p.homeFile.Mod != nil {
		return p.homeFile
	}
	p.homeFile = store.File{Mod: store.ModByID(catalogue.Mods(), baseID), Path: mainFile}
	if m := p.modByID(p.mod); m != nil {
		p.homeFile.Mod = m
	}
	if script := p.world.Level.Scripting.Script; p.id == levelID && script != nil && script.OnDisk {
		if m, inside, err := catalogue.HomeOf(script.Name); err == nil {
			p.homeFile = store.File{Mod: m, Path: inside}
		}
	}
	return p.homeFile
}
