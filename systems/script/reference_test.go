package script_test

import (
	"flag"
	"os"
	"testing"

	"github.com/cycad-engine/cycad/mods/sandbox"
	"github.com/cycad-engine/cycad/systems/script"
)

var update = flag.Bool("update", false, "write docs/mod/lua-api.md anew")

func TestTheReferenceIsCurrent(t *testing.T) {
	const page = "../../docs/mod/lua-api.md"
	if *update {
		if err := os.WriteFile(page, []byte(script.Reference()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if text, err := os.ReadFile(page); err != nil || string(text) != script.Reference() {
		t.Errorf("%s is stale (%v); run: go test ./systems/script -update", page, err)
	}
	if _, err := sandbox.Compile("annotations", []byte(script.Annotations())); err != nil {
		t.Error(err)
	}
}
