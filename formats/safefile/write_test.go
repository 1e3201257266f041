package safefile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/formats/safefile"
)

func TestFailedWriteLeavesTheOldFileAndNoOther(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "save")
	if err := safefile.WriteBytes(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	full := errors.New("disk full")
	err := safefile.Write(path, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<16))
		return errors.Join(err, full)
	})
	if !errors.Is(err, full) {
		t.Errorf("error = %v, want %v", err, full)
	}
	if err := safefile.Check(path); err != nil {
		t.Error(err)
	}
	if data, _ := os.ReadFile(path); string(data) != "old" {
		t.Errorf("the file has %d bytes, want the old three", len(data))
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestWriteFollowsLinksAndKeepsPermissions(t *testing.T) {
	folder := t.TempDir()
	path, link := filepath.Join(folder, "file"), filepath.Join(folder, "link")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), testenv.Symlink(path, link)); err != nil {
		t.Skip(err)
	}
	before, _ := os.Stat(path) // it was just written
	if err := safefile.WriteBytes(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(path); err != nil || info.Size() != 3 || info.Mode() != before.Mode() {
		t.Errorf("the linked file is %+v, %v", info, err)
	}
}

func TestRefusalsNameThePath(t *testing.T) {
	folder := t.TempDir()
	for _, path := range []string{folder, filepath.Join(folder, "missing", "file")} {
		for _, err := range []error{safefile.Check(path), safefile.WriteBytes(path, nil)} {
			if err == nil || !strings.Contains(err.Error(), path) || strings.Contains(err.Error(), ".tmp") {
				t.Errorf("%s: error = %v", path, err)
			}
		}
	}
}
