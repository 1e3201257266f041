package modfiles

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/formats/audio"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/store"
)

var qualifiedName = regexp.MustCompile(`^([\pL\pN_][\pL\pN_.-]*):(.*)$`)

// needyFunctions are the Lua functions that fail when the mod named in their first argument is missing.
var needyFunctions = []string{"require", "cycad.import", "cycad.spawn", "cycad.sound", "cycad.win"}

// CheckDepends finds the places where a mod names another that its manifest does not depend on. Such a mod works
// only beside whatever its author has installed. A script may look before it uses a name, so one that it does
// not pass straight to a function that needs it is only a warning.
func CheckDepends(catalogue *mods.Catalogue, m *mods.Mod) (errs, warnings []string) {
	errs, warnings, _ = checkDepends(catalogue, m)
	return errs, warnings
}

// MissingDepends returns the ids of the loaded mods for whose lack in the manifest [CheckDepends] gives an error.
func MissingDepends(catalogue *mods.Catalogue, m *mods.Mod) []string {
	_, _, ids := checkDepends(catalogue, m)
	slices.Sort(ids)
	return slices.DeleteFunc(slices.Compact(ids), func(id string) bool { return store.ModByID(catalogue.Mods(), id) == nil })
}

func checkDepends(catalogue *mods.Catalogue, m *mods.Mod) (errs, warnings, ids []string) {
	for _, name := range filesOf(m) {
		folder, rest, _ := strings.Cut(store.Fold(name), "/")
		if isHidden(name) || folder == testsFolder || extensionOf(name) == ".toml" && !isAsset(name) {
			continue
		}
		// An override is read only while the mod that it changes is loaded.
		known := []string{m.ID}
		if folder == store.OverridesFolder {
			overridden, _, _ := strings.Cut(rest, "/")
			known = append(known, overridden)
		}
		for _, d := range m.Depends {
			known = append(known, d.ID)
		}
		for _, l := range literalsIn(m, name) {
			parts := qualifiedName.FindStringSubmatch(store.Fold(strings.TrimSpace(l.text)))
			if len(parts) < 2 || slices.Contains(known, parts[1]) {
				continue
			}
			id, needed := parts[1], slices.Contains(needyFunctions, l.callee)
			if !needed && !Provides(store.ModByID(catalogue.Mods(), id), parts[2]) {
				continue
			}
			problem := fmt.Sprintf("%s:%d: %q belongs to the mod %q; add that to depends in mod.toml", m.Where(name), l.line, l.text, id)
			if needed || extensionOf(name) == ".toml" {
				errs, ids = append(errs, problem), append(ids, id)
				known = append(known, id) // once for each file is enough
			} else {
				warnings = append(warnings, problem)
			}
		}
	}
	return errs, warnings, ids
}

// Provides reports whether a mod, which may be nil, has an asset or a file of a name.
func Provides(m *mods.Mod, name string) bool {
	if m == nil {
		return false
	}
	candidates := []string{path.Clean(strings.ReplaceAll(name, `\`, "/"))}
	for _, folder := range assetFolders {
		candidates = append(candidates, folder+"/"+name+".toml")
	}
	for _, extension := range audio.Extensions() {
		candidates = append(candidates, soundsFolder+"/"+name+extension)
	}
	return slices.ContainsFunc(candidates, func(candidate string) bool { return isFile(m, candidate) })
}
