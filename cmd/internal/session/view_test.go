package session

import (
	"reflect"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/systems/render"
)

func TestWithoutNamesEffects(t *testing.T) {
	for text, want := range map[string]render.Effects{"all": render.NoEffects(), "Rain, smooth-edges": {NoRain: true, NoSmoothEdges: true}} {
		var flags RendererFlags
		if err := flags.Without.UnmarshalText([]byte(text)); err != nil || flags.Options().Effects != want {
			t.Errorf("%q gives %+v, %v", text, flags.Options().Effects, err)
		}
	}
	if err := new(effectNames).UnmarshalText([]byte("rain,snow")); err == nil || !strings.Contains(err.Error(), `"snow"`) {
		t.Errorf("an unknown name gives %v", err)
	}
	field, _ := reflect.TypeFor[RendererFlags]().FieldByName("Without")
	for _, effect := range render.AllEffects {
		if !strings.Contains(field.Tag.Get("help"), effect.Name) {
			t.Errorf("the help leaves out %s", effect.Name)
		}
	}
}
