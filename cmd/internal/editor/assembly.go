package editor

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/mods/store"
)

// MakeAssembly writes the selection, with its links and triggers, as a prefab of the level's mod, and puts a copy of that
// in its place. Undo brings the selection back, and leaves the prefab.
func (e *Editor) MakeAssembly(title string) error {
	e.History.Cancel()
	err := e.makeAssembly(strings.TrimSpace(title))
	e.Status.ShowError(err)
	return err
}

func (e *Editor) makeAssembly(title string) error {
	id, err := store.IDOf(e.ModFolder())
	if e.ModFolder() == "" || err != nil {
		return errors.New("only a level in a mod can have assemblies of its own")
	}
	if safefile.Slug(title) == "" {
		return errors.New("an assembly needs a name")
	}
	_, items, err := e.Commands.copied()
	if err != nil {
		return err
	}
	if err := e.scene.checkParts(items); err != nil {
		return err
	}
	pivot, grid := pivotOf(e.Selection.placed()), e.Tools.Snap.Grid
	origin, made := e.scene.onGround(geom.V2(round(pivot.X, grid), round(pivot.Y, grid))), Asset{id + ":" + safefile.Slug(title), PrefabAsset}
	text, err := e.assemblyText(title, items, origin)
	file := filepath.Join(e.ModFolder(), "prefabs", safefile.Slug(title)+".toml")
	if err == nil {
		err = writeNew(file, text)
	}
	if err != nil {
		return err
	}
	e.ReloadAssets()
	if _, err := e.Library.catalogue.Prefab(made.Name); err != nil {
		err = errors.Join(err, os.Remove(file))
		e.ReloadAssets()
		return err
	}
	e.Commands.replace(items, made, origin)
	e.Tools.Asset = made
	return nil
}

// checkParts says why some items cannot be an assembly.
func (s *scene) checkParts(items []*item) error {
	if !slices.ContainsFunc(items, func(it *item) bool { return it.placed }) {
		return errors.New("select the things that are to be an assembly")
	}
	inside, named := map[referent]bool{}, map[referent]bool{}
	for _, it := range items {
		inside[it.referent()] = true
	}
	for _, it := range s.items {
		named[it.referent()] = true
	}
	for _, it := range items {
		if !slices.Contains(store.AssemblyLists, it.entry.Kind) && it.entry.Kind != kindLight {
			return fmt.Errorf("%s is a %s, which an assembly cannot hold", it.line.Name, it.entry.Kind)
		}
		for _, r := range s.references(it, func(string) bool { return true }) {
			if whole := wholeOf(r.name); whole != r.name {
				r = referent{name: whole}
			}
			if r.name != "" && named[r] && !inside[r] {
				return fmt.Errorf("%s names %s, which must be in the assembly too", it.line.Name, r.name)
			}
		}
	}
	return nil
}

// assemblyText returns the file of a prefab that holds some items, as they lie about an origin.
func (e *Editor) assemblyText(title string, items []*item, origin geom.Vec3) ([]byte, error) {
	prefab, err := document.Parse(title, []byte(document.Lines(document.Pair{Key: "format", Value: "2"}, document.Pair{Key: "title", Value: document.Text(title)})))
	if err != nil {
		return nil, err
	}
	entries, _ := e.scene.export(items, e.Library) // a level in a mod uses no file outside one
	namer := e.scene.newNamer()
	err = prefab.Do(title, func(edit *document.Edit) {
		for i, it := range items {
			id := edit.Copy(entries[i])
			edit.Set(id, nil, groupKey, "")
			if it.entry.Kind == kindLight && it.name == "" { // only with a name is it a part, and placed as in a level
				edit.Set(id, nil, store.NameKey, namer.after(kindLight))
			}
			e.scene.shift(edit, it, id, origin.Scale(-1))
		}
	})
	return prefab.Bytes(), err
}

// replace puts a copy of an assembly in the place of its parts. What names those then names the copy's.
func (c *Commands) replace(parts []*item, assembly Asset, origin geom.Vec3) {
	name, renamed := c.scene.newNamer().after(assembly.Short()), renaming{}
	var id document.ID
	c.history.do("make the assembly "+assembly.Name, func(edit *document.Edit) {
		for _, it := range parts {
			edit.Remove(it.entry.ID)
			if it.referent().name != "" {
				renamed[it.referent()] = name.Text() + "/" + it.name
			}
		}
		for _, it := range c.scene.items {
			if edit.Entry(it.entry.ID) != nil {
				c.scene.rename(edit, it, it.entry.ID, renamed)
			}
		}
		id = edit.Add(kindObject, document.Pair{Key: "name", Value: name}, document.Pair{Key: "prefab", Value: document.Text(assembly.Name)},
			document.Pair{Key: "position", Value: position(origin, true)})
		edit.MarkSubjects(id)
	})
	c.selection.Set(id)
}
