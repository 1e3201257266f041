package commands

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/modfiles"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/systems/script"
)

// starter is the mod that "mod new" copies, with MODID for its id.
//
//go:embed starter
var starter embed.FS

const editorSettings = `{
  "runtime.version": "Lua 5.1",
  "runtime.builtin": { "io": "disable", "os": "disable", "coroutine": "disable" },
  "workspace.library": [".types"]
}
`

var notInID = regexp.MustCompile(`[^\pL\pN_]+`)

type modNewCommand struct {
	Folder string `arg:"" help:"The folder to make. Its name becomes the mod's id."`
	session.Program
}

func (c *modNewCommand) Run(out *cli.Streams) error {
	absolute, err := filepath.Abs(c.Folder)
	if err != nil {
		return err
	}
	id := strings.Trim(notInID.ReplaceAllString(strings.ToLower(filepath.Base(absolute)), "-"), "-")
	if id == "" || modfiles.IsReservedID(id) {
		return fmt.Errorf("%q cannot be a mod's id; choose another name", filepath.Base(absolute))
	}
	if entries, _ := os.ReadDir(c.Folder); len(entries) > 0 {
		return fmt.Errorf("%s is not empty; choose a new folder", c.Folder)
	}
	files := map[string]string{".luarc.json": editorSettings, ".types/cycad.lua": script.Annotations(c.Plugins().Lua()...)}
	err = fs.WalkDir(starter, "starter", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := starter.ReadFile(name)
		files[strings.TrimPrefix(name, "starter/")] = strings.ReplaceAll(string(text), "MODID", id)
		return err
	})
	for name, text := range files {
		name = filepath.Join(c.Folder, filepath.FromSlash(name))
		err = cmp.Or(err, os.MkdirAll(filepath.Dir(name), 0o777))
		if err == nil {
			err = safefile.WriteBytes(name, []byte(text))
		}
	}
	if err == nil {
		out.Printf("Made the mod %q. Next:\n\n  cycad play %s:playground --mod %q\n  cycad mod test %q\n", id, id, c.Folder, c.Folder)
	}
	return err
}
