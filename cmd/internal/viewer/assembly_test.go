package viewer

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/mods"
)

func TestAnAssemblyIsShownWithItsParts(t *testing.T) {
	catalogue, err := mods.Load(mods.Options{})
	if err != nil {
		t.Fatal(err)
	}
	subject, err := Open(Source{Asset: "base:button"}, catalogue)
	if err != nil {
		t.Fatal(err)
	}
	// Its foot reaches under the ground, and its key over its post.
	if bounds := subject.model.Bounds(); math.Abs(bounds.Min.Z+0.28)+math.Abs(bounds.Max.Z-1.43) > 0.01 {
		t.Errorf("it fills %v", bounds)
	}
}
