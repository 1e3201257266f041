package editor

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/cmd/internal/modfiles"
	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/mods/store"
)

// freshManifest is the mod.toml of a new mod, given its id.
const freshManifest = "format = 1\nid = %s\nversion = \"0.1.0\"\n"

// ModFolder returns that of the mod which holds the level, or nothing.
func (e *Editor) ModFolder() string {
	folder, _ := store.LevelHome(e.File.Path)
	return folder
}

// Options returns those with which another level can use all that this one can.
func (e *Editor) Options() Options {
	options := e.options
	options.Path, options.Extends, options.Progress, options.Size = e.File.Path, "", nil, e.Camera.Size
	if folder := e.ModFolder(); folder != "" && !slices.ContainsFunc(options.Mods.Paths, func(other string) bool { return sameMod(other, folder) }) {
		options.Mods.Paths = append(slices.Clip(options.Mods.Paths), folder)
	}
	return options
}

func sameMod(a, b string) bool {
	first, errFirst := store.IDOf(a)
	second, errSecond := store.IDOf(b)
	return errFirst == nil && errSecond == nil && first == second
}

// SaveAs writes the level to another file, and goes on with that. Its names are spelt so as to mean the same there,
// and any files that it uses from beside it are copied. A file that it replaces goes to a backup.
func (e *Editor) SaveAs(path string) error {
	e.History.commit()
	if !strings.EqualFold(filepath.Ext(path), ".toml") {
		path += ".toml"
	}
	if cli.SameFile(path, e.File.Path) || filepath.Clean(path) == filepath.Clean(e.File.Path) {
		return e.Save()
	}
	backup, err := e.moveTo(path)
	done := "Saved " + path
	if backup != "" {
		done += "; what it held is in " + backup
	}
	e.Status.Report(done, err)
	return err
}

func (e *Editor) moveTo(path string) (backup string, err error) {
	folder := filepath.Dir(path)
	if store.Fold(filepath.Base(path)) == store.ManifestName {
		return "", fmt.Errorf("%s is the name of a mod's manifest", store.ManifestName)
	}
	if e.scene.extendsOriginal() && !cli.SameFile(folder, filepath.Dir(e.File.Path)) {
		return "", errOriginal
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return "", err
	}
	options := e.Options()
	options.Path = path
	library, err := openLibrary(options.Mods, path)
	if err != nil {
		return "", err
	}
	revision := e.File.Revision()
	if !cli.SameFile(folder, filepath.Dir(e.File.Path)) {
		err = e.carryTo(folder)
	}
	if err == nil {
		backup, err = e.File.MoveTo(path)
	}
	if e.File.Path != path {
		if e.File.Revision() != revision {
			e.File.Undo()
		}
		library.close()
		return "", err
	}
	e.closeLibrary()
	e.options = options
	e.useLibrary(library)
	return backup, err
}

var errOriginal = errors.New("this level extends the game's own files, and must stay beside them; to share one, extract the game and extend its level there")

// carryTo readies the level for a file in another folder.
func (e *Editor) carryTo(folder string) error {
	references := e.scene.plain.References(document.Join(e.File.Entries()))
	if parent := e.File.Entries()[0].Get("extends").Text(); strings.EqualFold(filepath.Ext(parent), ".toml") && !strings.Contains(parent, ":") {
		return fmt.Errorf("this level extends %s by its path, so it must stay in its folder", parent)
	} else if id := cmp.Or(e.scene.plain.Mod().ID, store.BaseID); parent != "" {
		references = append(references, store.Reference{Key: "extends", Typed: parent, From: e.scene.plain.Name(), Name: id + ":" + store.Fold(parent)})
	}
	spellings, loose := e.scene.fullSpellings(slices.DeleteFunc(references, func(r store.Reference) bool { return r.From != e.scene.draft.Name() }))
	if err := e.Library.localFiles(loose).copyTo(folder); err != nil {
		return err
	}
	return e.File.Do("spell names in full", func(edit *document.Edit) {
		for _, entry := range e.File.Entries() {
			edit.Respell(entry.ID, spellings)
		}
	})
}

// MakeMod makes a mod in a new folder beside the level, and saves the level there. The mod's id is the folder's name.
func (e *Editor) MakeMod(name string) error {
	err := e.makeMod(safefile.Slug(name))
	e.Status.ShowError(err)
	return err
}

func (e *Editor) makeMod(id string) error {
	folder := filepath.Join(filepath.Dir(e.File.Path), id)
	switch _, err := os.Lstat(folder); {
	case e.scene.extendsOriginal():
		return errOriginal
	case id == "" || modfiles.IsReservedID(id) || store.ModByID(e.Library.catalogue.Mods(), id) != nil:
		return fmt.Errorf("%q cannot be the mod's id; choose another name", id)
	case err == nil:
		return fmt.Errorf("there is already a %s; choose another name", folder)
	}
	err := writeNew(filepath.Join(folder, store.ManifestName), fmt.Appendf(nil, freshManifest, document.Text(id)))
	if err == nil {
		err = e.SaveAs(filepath.Join(folder, store.LevelFolder.Path, filepath.Base(e.File.Path)))
	}
	if e.ModFolder() == "" {
		err = errors.Join(err, os.RemoveAll(folder)) // all that it holds was made here
	}
	return err
}

// DeclareDependencies adds to the manifest of the level's mod each other mod that its files name, and returns their ids.
func (e *Editor) DeclareDependencies() ([]string, error) {
	file := filepath.Join(e.ModFolder(), store.ManifestName)
	id, err := store.IDOf(e.ModFolder())
	if err != nil {
		return nil, err
	}
	missing := modfiles.MissingDepends(e.Library.catalogue, store.ModByID(e.Library.catalogue.Mods(), id))
	if len(missing) == 0 {
		return nil, nil
	}
	manifest, err := document.Open(file, nil)
	if err != nil {
		return nil, err
	}
	top := manifest.Entries()[0]
	depends := top.Get("depends").Items()
	missing = slices.DeleteFunc(missing, func(id string) bool { return slices.Contains(top.Get("depends").Texts(), id) })
	for _, id := range missing {
		depends = append(depends, document.Text(id))
	}
	err = manifest.Do("depend", func(edit *document.Edit) { edit.Set(top.ID, nil, "depends", document.List(depends...)) })
	if err == nil {
		err = manifest.Save()
	}
	return missing, errors.Join(err, manifest.Discard(), manifest.Close())
}
