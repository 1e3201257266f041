// Package saveslots is a player's folder of saved games: their names, their thumbnails and their order.
package saveslots

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/jpeg"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/image/draw"

	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/formats/savefile"
)

const (
	// Extension ends the name of every save.
	Extension = ".sav"
	// maxNamePart is the most letters of a title that go into a file's name.
	maxNamePart = 40
	// The size of a thumbnail, in pixels.
	thumbnailWidth, thumbnailHeight = 256, 144
	// abandonedAfter is the age at which a half-written file is taken to be that of a killed process.
	abandonedAfter = 24 * time.Hour
)

// Slot is a save that is written over each time. Each level has its own.
type Slot string

// The slots.
const (
	Quick      Slot = "quick"
	Checkpoint Slot = "checkpoint"
	Exit       Slot = "exit"
)

// Store is a folder of saves, which need not exist yet. It is for one goroutine at a time.
type Store struct {
	Folder string

	// read holds the entries of the last listing, by path.
	read map[string]*Entry
}

// Entry describes a save.
type Entry struct {
	Path    string
	Written time.Time
	// Err, if set, says why the file cannot be loaded, and all below is empty.
	Err       error
	Title     string
	Origin    savefile.Origin
	Tick      int64
	Thumbnail image.Image // or nil

	size int64
}

// SlotPath returns the file of a level's slot.
func (s *Store) SlotPath(slot Slot, level savefile.Origin) string {
	return filepath.Join(s.Folder, fmt.Sprintf("%s-%s-%08x%s", slot, namePart(level.Level), crc32.ChecksumIEEE([]byte(level.Source)), Extension))
}

// NewPath returns a file for a save with a title, which no save has yet.
func (s *Store) NewPath(title string) string {
	for n := 1; ; n++ {
		path := filepath.Join(s.Folder, fmt.Sprintf("save-%s-%d%s", namePart(title), n, Extension))
		if _, err := os.Lstat(path); err != nil {
			return path
		}
	}
}

// namePart keeps of a text only what is safe within a file's name. Slots are found by their names, so its results must not change.
func namePart(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	letters := []rune(strings.Join(words, "-"))
	return string(letters[:min(len(letters), maxNamePart)])
}

// Write stores a save atomically, with a thumbnail of a picture that may be nil. Any goroutine may call it.
func Write(path string, save *savefile.Save, picture *image.RGBA) error {
	if picture != nil {
		var encoded bytes.Buffer
		if err := jpeg.Encode(&encoded, shrink(picture), nil); err != nil {
			return err
		}
		save.Thumbnail = encoded.Bytes()
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return safefile.Write(path, func(w io.Writer) error { return savefile.WriteSave(w, save) })
}

// shrink makes a thumbnail of as much of the middle of a picture as has its shape.
func shrink(picture *image.RGBA) *image.RGBA {
	size := picture.Rect.Size()
	spare := size.Sub(image.Pt(min(size.X, size.Y*thumbnailWidth/thumbnailHeight), min(size.Y, size.X*thumbnailHeight/thumbnailWidth))).Div(2)
	small := image.NewRGBA(image.Rect(0, 0, thumbnailWidth, thumbnailHeight))
	draw.BiLinear.Scale(small, small.Rect, picture, image.Rectangle{Min: picture.Rect.Min.Add(spare), Max: picture.Rect.Max.Sub(spare)}, draw.Src, nil)
	return small
}

// files lists the saves, newest first, and clears away what killed processes left.
func (s *Store) files() []fs.FileInfo {
	entries, _ := os.ReadDir(s.Folder) // no folder is no saves, and writing one will say what is wrong
	var files []fs.FileInfo
	for _, entry := range entries {
		path := filepath.Join(s.Folder, entry.Name())
		switch info, err := os.Stat(path); {
		case err != nil || !info.Mode().IsRegular():
		case strings.EqualFold(filepath.Ext(path), Extension):
			files = append(files, info)
		case strings.HasPrefix(entry.Name(), ".") && filepath.Ext(path) == ".tmp" && time.Since(info.ModTime()) > abandonedAfter:
			_ = os.Remove(path) // it does no harm if it stays
		}
	}
	slices.SortStableFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return files
}

// List describes every save, newest first. An unchanged file gives the same pointer as last time.
func (s *Store) List() (entries []*Entry) {
	read := map[string]*Entry{}
	for _, file := range s.files() {
		entry := s.describe(file)
		entries, read[entry.Path] = append(entries, entry), entry
	}
	s.read = read
	return entries
}

// Newest returns the latest save that is whole, or nil.
func (s *Store) Newest() *Entry {
	for _, file := range s.files() {
		if entry := s.describe(file); entry.Err == nil {
			return entry
		}
	}
	return nil
}

func (s *Store) describe(file fs.FileInfo) *Entry {
	path := filepath.Join(s.Folder, file.Name())
	if known := s.read[path]; known != nil && known.size == file.Size() && known.Written.Equal(file.ModTime()) {
		return known
	}
	entry := &Entry{Path: path, Written: file.ModTime(), size: file.Size()}
	save, err := readSave(path)
	entry.Err = err
	if err == nil {
		entry.Title, entry.Origin, entry.Tick, entry.Thumbnail = save.Title, save.Origin, save.Tick, thumbnailOf(save)
	}
	return entry
}

func readSave(path string) (*savefile.Save, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	save, err := savefile.ReadSave(filepath.Base(path), file)
	return save, errors.Join(err, file.Close())
}

// thumbnailOf returns nil for a picture that is missing, damaged or larger than any that is written.
func thumbnailOf(save *savefile.Save) image.Image {
	if size, err := jpeg.DecodeConfig(bytes.NewReader(save.Thumbnail)); err != nil || size.Width > thumbnailWidth || size.Height > thumbnailHeight {
		return nil
	}
	picture, err := jpeg.Decode(bytes.NewReader(save.Thumbnail))
	if err != nil {
		return nil
	}
	return picture
}
