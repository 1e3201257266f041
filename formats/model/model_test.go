package model_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/formats/model"
)

func TestOpenFindsTexturesFromInsideTheModelsFolder(t *testing.T) {
	t.Chdir(testenv.Data(t, "jpog-synthetic", "Data", "Models"))
	if _, warnings, err := model.Open("SynRapt.tmd"); err != nil || len(warnings) > 0 {
		t.Error(err, warnings)
	}
}

func TestOpenDoesNotFollowLinksOut(t *testing.T) {
	dir, secret := t.TempDir(), filepath.Join(t.TempDir(), "other.bin")
	document := `{"asset":{"version":"2.0"},"buffers":[{"uri":"a.bin","byteLength":1}]}`
	for name, text := range map[string]string{secret: "x", filepath.Join(dir, "a.GLTF"): document} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := testenv.Symlink(secret, filepath.Join(dir, "a.bin")); err != nil {
		t.Skip(err)
	}
	if _, _, err := model.Open(filepath.Join(dir, "a.GLTF")); err == nil || !strings.Contains(err.Error(), "escapes") {
		t.Error(err)
	}
}
