package store

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"sync"
	"time"

	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/formats/typeset"
)

const (
	// FontsFolder holds a mod's fonts, which give every text the letters that the built-in ones lack.
	FontsFolder = "fonts"
	// maxFonts is how many a mod may have there, and maxFontBytes the length of them all, or of any other font.
	maxFonts, maxFontBytes = 64, 128 << 20
)

// IsFont reports whether a file's name is that of a font.
func IsFont(name string) bool {
	return slices.Contains([]string{".ttf", ".otf", ".ttc", ".otc"}, Fold(path.Ext(name)))
}

// ReadFont reads the file as a font.
func (f File) ReadFont() (*typeset.Font, error) {
	data, err := safefile.Read(f.Mod.Files, f.Path, maxFontBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f, Cause(err))
	}
	return typeset.Parse(f.String(), data)
}

// fontVersion is one state of a font's file.
type fontVersion struct {
	where    string
	size     int64
	modified time.Time
}

// fontsRead holds the outcome, a func() error, of installing each fontVersion. The menus open the mods again and again.
var fontsRead sync.Map

// installFonts makes the mod's fonts serve all text for as long as the program runs, and returns warnings of those that cannot.
func (m *Mod) installFonts() (warnings []string) {
	names := slices.DeleteFunc(NamesIn(m.Files, FontsFolder), func(name string) bool { return !IsFont(name) })
	var total int64
	for i, name := range names {
		f := File{m, path.Join(FontsFolder, name)}
		info, err := fs.Stat(m.Files, f.Path)
		if err != nil {
			warnings = append(warnings, fmt.Sprintf("%s: %v", f, Cause(err)))
			continue
		}
		total += info.Size()
		if i >= maxFonts || total > maxFontBytes {
			return append(warnings, fmt.Sprintf("%s: this font and those after it are left out: a mod may have %d, of %d MB in all", f, maxFonts, maxFontBytes>>20))
		}
		outcome, _ := fontsRead.LoadOrStore(fontVersion{f.String(), info.Size(), info.ModTime()}, sync.OnceValue(f.installFont))
		if install, ok := outcome.(func() error); ok && install() != nil {
			warnings = append(warnings, install().Error())
		}
	}
	return warnings
}

func (f File) installFont() error {
	font, err := f.ReadFont()
	if err == nil {
		typeset.Install(f.String(), font)
	}
	return err
}
