package extract

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/modfiles"
	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// checkFolder refuses a folder that may not be written. It returns the id of a mod there, and whether one was extracted there before.
func checkFolder(source, folder string, overwrite bool) (id string, extracted bool, err error) {
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return "", false, err
	}
	if within(folder, source) || within(source, folder) {
		return "", false, fmt.Errorf("%s and %s lie one in the other; the source is never written to, so choose a folder apart from it", folder, source)
	}
	id = idOf(filepath.Base(absolute))
	if modfiles.IsReservedID(id) {
		return "", false, fmt.Errorf("%s: a mod is named after its folder, and %q is a built-in id", folder, id)
	}
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", false, err
	}
	for _, entry := range entries {
		if !strings.EqualFold(entry.Name(), manifestName) {
			continue
		}
		extracted = saysExtracted(filepath.Join(folder, entry.Name()))
		if !extracted {
			return "", false, fmt.Errorf("%s holds a mod that was not extracted, and is left as it is; choose another folder", folder)
		}
	}
	if !overwrite && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") }) {
		return "", false, fmt.Errorf("%s: %w", folder, ErrNotEmpty)
	}
	return id, extracted, nil
}

// saysExtracted reports whether a manifest can be read, and marks its mod as extracted.
func saysExtracted(manifest string) bool {
	text, err := safefile.ReadPath(manifest, tomlfile.MaxSize)
	if err != nil {
		return false
	}
	table, err := tomlfile.Parse(manifest, text)
	return err == nil && table.Bool("extracted", false)
}

// checkReplaced refuses to publish over a file that the run read, or over any that is not part of an extracted mod.
func checkReplaced(folder string, files []string, extracted bool, reads *safefile.ReadLog) error {
	for _, file := range files {
		existing := filepath.Join(folder, filepath.FromSlash(file))
		if _, err := os.Lstat(existing); err != nil {
			continue
		}
		if !extracted {
			return fmt.Errorf("will not write over %s, which was not extracted; choose another folder", existing)
		}
		if file != manifestName && reads.Has(existing) {
			return fmt.Errorf("will not write over %s, which is being read; choose another folder", existing)
		}
	}
	return nil
}

// keepChanged copies each file that is about to be replaced by a different one into a new hidden folder of the mod,
// since it may hold a builder's edits. It returns that folder, or nothing if there was no such file.
func keepChanged(folder, staging string, files []string) (kept string, err error) {
	for _, file := range files {
		old, err := safefile.ReadPath(filepath.Join(folder, file), maxFileSize)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return "", err
		}
		if fresh, err := os.ReadFile(filepath.Join(staging, file)); err == nil && bytes.Equal(old, fresh) {
			continue
		}
		if kept == "" {
			kept, err = os.MkdirTemp(folder, ".replaced-")
			if err != nil {
				return "", err
			}
		}
		backup := filepath.Join(kept, file)
		if err := errors.Join(os.MkdirAll(filepath.Dir(backup), 0o777), safefile.WriteBytes(backup, old)); err != nil {
			return "", err
		}
	}
	return kept, nil
}

// idOf returns the id of a mod in a folder: its name, without what an id may not hold.
func idOf(folder string) string {
	parts := strings.FieldsFunc(folder, func(r rune) bool { return r == '.' })
	for i, part := range parts {
		parts[i] = slug(part)
	}
	return cmp.Or(strings.Join(parts, "."), slug(""))
}

// within reports whether a path, which need not exist, is another or lies below it, whatever links lead there.
func within(inner, outer string) bool {
	target, err := os.Stat(outer)
	if err != nil {
		return false
	}
	inner, err = filepath.Abs(inner)
	if err != nil {
		return false
	}
	for ; ; inner = filepath.Dir(inner) {
		if resolved, err := filepath.EvalSymlinks(inner); err == nil {
			inner = resolved
		}
		if info, err := os.Stat(inner); err == nil && os.SameFile(info, target) {
			return true
		}
		if inner == filepath.Dir(inner) {
			return false
		}
	}
}

// stage makes a hidden folder inside the mod's. Clean removes it, and the mod's too if that is new and still empty.
func stage(folder string) (staging string, clean func(), err error) {
	_, missing := os.Stat(folder)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return "", nil, err
	}
	staging, err = os.MkdirTemp(folder, ".extracting-")
	return staging, func() {
		// What cannot be tidied away does no harm.
		_ = os.RemoveAll(staging)
		if missing != nil {
			_ = os.Remove(folder)
		}
	}, err
}

// publish moves the files from the staging folder to their places. No link takes them out of the mod.
func publish(folder, staging string, files []string) (err error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, root.Close()) }()
	folders := map[string]bool{}
	for _, file := range files {
		folders[path.Dir(file)] = true
	}
	for _, inner := range slices.Sorted(maps.Keys(folders)) {
		if err := root.MkdirAll(inner, 0o777); err != nil {
			return fmt.Errorf("%s: %w", folder, err)
		}
	}
	for _, file := range files {
		if err := root.Rename(path.Join(staging, file), file); err != nil {
			return fmt.Errorf("%s: %w", folder, err)
		}
	}
	return nil
}
