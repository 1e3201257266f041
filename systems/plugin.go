package systems

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/formats/model"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems/script"
)

// Plugin is a named part of a game. The built-in game is a list of them: see [DefaultPlugins].
// Only Name is required.
type Plugin struct {
	// Name identifies the plugin in a list. Cycad's own have no colon.
	Name string
	// Needs names the plugins that must come earlier in the list.
	Needs []string
	// Build adds the plugin's systems to each game.
	Build Extension
	// Lua adds functions and events to what scripts can use: see [script.Function] and [script.Event].
	Lua []script.Declaration

	// Mods are built into the program, as by go:embed. Each holds a mod.toml, at its top or in its only folder.
	Mods []fs.FS
	// ModelLoaders and LevelLoaders read files of further formats, by their ending, such as ".ply".
	ModelLoaders map[string]model.Loader
	LevelLoaders map[string]mods.LevelLoader

	Controls []Control
	// ShowPointer leaves the mouse's pointer free in play, and fills in [ecs.Input].Pointer.
	ShowPointer bool
	// Tips are sentences for the page that lists the controls.
	Tips     string
	Pages    []Page
	Commands []Command
	About    About

	// fault is set on the placeholder that a failed edit of a list leaves, for [Plugins.Check] to report.
	fault error
}

// Plugins is an ordered list. Plugins are built in this order, so within a phase their systems run in it too.
// The methods that edit a list return a copy. An edit that names no plugin of the list makes [Plugins.Check] fail.
type Plugins []Plugin

// With returns the list with more plugins at its end.
func (list Plugins) With(plugins ...Plugin) Plugins { return list.splice(len(list), 0, plugins) }

// Without returns the list without the named plugins.
func (list Plugins) Without(names ...string) Plugins {
	for _, name := range names {
		list = list.edit("drop", name, 0, 1, nil)
	}
	return list
}

// Replace returns the list with a plugin in the place of the named one.
// Give it the same name, if other plugins need that one.
func (list Plugins) Replace(name string, plugin Plugin) Plugins {
	return list.edit("replace", name, 0, 1, Plugins{plugin})
}

// Before returns the list with plugins inserted before the named one.
func (list Plugins) Before(name string, plugins ...Plugin) Plugins {
	return list.edit("insert before", name, 0, 0, plugins)
}

// After returns the list with plugins inserted after the named one.
func (list Plugins) After(name string, plugins ...Plugin) Plugins {
	return list.edit("insert after", name, 1, 0, plugins)
}

// Has reports whether the named plugin is in the list.
func (list Plugins) Has(name string) bool { return list.index(name) >= 0 }

func (list Plugins) index(name string) int {
	return slices.IndexFunc(list, func(p Plugin) bool { return p.Name == name && p.fault == nil })
}

// edit removes and inserts plugins at an offset from the named one.
func (list Plugins) edit(verb, name string, offset, remove int, insert Plugins) Plugins {
	i := list.index(name)
	if i < 0 {
		return list.With(Plugin{fault: fmt.Errorf("cannot %s the plugin %q: the list has only %s", verb, name, list.names())})
	}
	return list.splice(i+offset, remove, insert)
}

// splice never returns nil, which would stand for the default list.
func (list Plugins) splice(at, remove int, insert Plugins) Plugins {
	return slices.Replace(append(Plugins{}, list...), at, at+remove, insert...)
}

func (list Plugins) names() string {
	var names []string
	for _, p := range list {
		if p.fault == nil {
			names = append(names, p.Name)
		}
	}
	return strings.Join(names, ", ")
}

// Check reports all that is wrong with the list: failed edits, missing or repeated names, unmet needs and incomplete parts.
// [New] calls it.
func (list Plugins) Check() error {
	var faults []error
	for i, p := range list {
		switch {
		case p.fault != nil:
			faults = append(faults, p.fault)
		case p.Name == "":
			faults = append(faults, fmt.Errorf("plugin %d of the list has no name", i+1))
		case list.index(p.Name) < i:
			faults = append(faults, fmt.Errorf("the plugin %q is in the list twice", p.Name))
		}
		if err := p.check(); err != nil {
			faults = append(faults, fmt.Errorf("the plugin %q: %w", p.Name, err))
		}
		for _, need := range p.Needs {
			switch at := list.index(need); {
			case at < 0:
				faults = append(faults, fmt.Errorf("the plugin %q needs %q, which is not in the list; add that, or drop both", p.Name, need))
			case at >= i:
				faults = append(faults, fmt.Errorf("the plugin %q needs %q, which must come before it in the list", p.Name, need))
			}
		}
	}
	return errors.Join(faults...)
}

func (p Plugin) check() error {
	switch folder := p.About.Folder; {
	case folder != "" && (folder == "." || !filepath.IsLocal(folder) || strings.ContainsAny(folder, `/\:`)):
		return fmt.Errorf("its folder must be a plain name, not %q", folder)
	case slices.ContainsFunc(p.Controls, func(c Control) bool { return c.Button.Name() == "" || c.Label == "" }):
		return errors.New("each control needs a label, and one button from ecs.NewButton")
	case slices.ContainsFunc(p.Pages, func(page Page) bool { return page.Title == "" || page.Rows == nil }):
		return errors.New("each page needs a title and rows")
	case slices.ContainsFunc(p.Commands, func(c Command) bool { return c.Name == "" || c.Name[0] == '-' || c.Run == nil }):
		return errors.New("each command needs a name, with no dash before it, and a Run function")
	default:
		return nil
	}
}
