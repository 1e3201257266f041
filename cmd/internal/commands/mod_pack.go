package commands

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/modfiles"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/store"
	"github.com/cycad-engine/cycad/systems"
)

type modPackCommand struct {
	Target string `arg:"" name:"mod-path" optional:"" default:"." help:"The mod's folder."`
	otherMods
	Output  string   `short:"o" placeholder:"FILE" help:"The zip to write (default ID-VERSION.zip)."`
	Include []string `sep:"none" placeholder:"PATTERN" help:"Also pack the files or folders in the mod that match, such as docs or 'art/*.glb'. May be repeated."`
}

func (c *modPackCommand) Run(out *cli.Streams) error {
	_, err := c.pack(out, ".")
	return err
}

// pack writes the zip and returns its path, which is in a folder unless the command gives one.
func (c *modPackCommand) pack(out *cli.Streams, folder string) (string, error) {
	catalogue, m, err := c.load(c.Target)
	if err != nil {
		return "", err
	}
	defer catalogue.Close() //nolint:errcheck // nothing was written
	output := zipOf(m, cmp.Or(c.Output, filepath.Join(folder, m.ID+"-"+m.Version+".zip")))
	if !strings.EqualFold(filepath.Ext(output.Path), ".zip") || cli.SameFile(output.Path, m.Path) {
		return "", fmt.Errorf("%s: the output must be a .zip other than the mod itself", output.Path)
	}
	if err := errors.Join(out.CheckOutputs(output), c.checkPatterns(m)); err != nil {
		return "", err
	}
	usage := modfiles.Watch(m)
	found := findings{game: systems.Options{Plugins: c.Plugins()}}
	found.checkMod(catalogue, m)
	if len(found.Errors) > 0 {
		return "", errors.New(strings.Join(found.Errors, "\n") + "\nthe mod was not packed")
	}
	packed, leftOut := usage.Contents(c.Include)
	if err := c.publish(out, output, m, packed); err != nil {
		return "", err
	}
	for _, warning := range found.Warnings {
		out.Warnf("%s", warning)
	}
	if m.Extracted {
		out.Warnf("%s was extracted from a game, whose files are not yours to share", m.ID)
	}
	for _, name := range leftOut {
		fmt.Fprintf(out.Log, "left out: %s\n", name)
	}
	for _, name := range packed {
		out.Printf("  %s\n", name)
	}
	out.Printf("%s\n", output.Path)
	return output.Path, nil
}

// zipOf returns an output that replaces only an earlier zip of the same mod.
func zipOf(m *mods.Mod, path string) cli.Output {
	sameMod := func([]byte) bool {
		id, err := store.IDOf(path)
		return err == nil && id == m.ID
	}
	return cli.Kind{Noun: fmt.Sprintf("a zip of the mod %q", m.ID), Matches: sameMod}.At(path)
}

func (c *modPackCommand) checkPatterns(m *mods.Mod) error {
	for i, pattern := range c.Include {
		c.Include[i] = path.Clean(strings.ReplaceAll(pattern, `\`, "/"))
		if matches, _ := fs.Glob(m.Files, c.Include[i]); len(matches) == 0 {
			return fmt.Errorf("--include: nothing in %s matches %q", m.Where("."), pattern)
		}
	}
	return nil
}

// publish makes the zip in a temporary folder, checks it as a player would have it, and only then copies it to its place.
func (c *modPackCommand) publish(out *cli.Streams, output cli.Output, m *mods.Mod, names []string) error {
	folder, err := os.MkdirTemp("", "cycad-pack-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder) //nolint:errcheck // at worst it stays among the temporary files
	draft, err := os.Create(filepath.Join(folder, filepath.Base(output.Path)))
	if err != nil {
		return err
	}
	defer draft.Close() //nolint:errcheck // it has been read back by then
	if err := writeZip(draft, m, names); err != nil {
		return err
	}
	if err := c.checkZip(draft.Name(), m); err != nil {
		problems := strings.ReplaceAll(err.Error(), draft.Name(), output.Path)
		return fmt.Errorf("%s\nthe folder works but its zip would not, so it was not written; --include packs more files", problems)
	}
	return out.WriteFile(output, func(w io.Writer) error {
		_, err := io.Copy(w, io.NewSectionReader(draft, 0, math.MaxInt64))
		return err
	})
}

func (c *modPackCommand) checkZip(path string, original *mods.Mod) error {
	isOriginal := func(other string) bool {
		id, err := store.IDOf(other)
		return err == nil && id == original.ID
	}
	catalogue, m, err := otherMods{Mods: slices.DeleteFunc(slices.Clone(c.Mods), isOriginal), Program: c.Program}.load(path)
	if err != nil {
		return err
	}
	defer catalogue.Close() //nolint:errcheck // nothing was written
	found := findings{game: systems.Options{Plugins: c.Plugins()}}
	found.checkMod(catalogue, m)
	if len(found.Errors) > 0 {
		return errors.New(strings.Join(found.Errors, "\n"))
	}
	return nil
}

// writeZip stores no times, so equal files give an equal zip.
func writeZip(w io.Writer, m *mods.Mod, names []string) error {
	archive := zip.NewWriter(w)
	for _, name := range names {
		data, err := m.Read(name)
		if err != nil {
			return err
		}
		member, err := archive.Create(name)
		if err != nil {
			return err
		}
		if _, err := member.Write(data); err != nil {
			return err
		}
	}
	return archive.Close()
}
