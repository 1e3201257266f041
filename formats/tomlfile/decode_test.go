package tomlfile

import (
	"image/color"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

type lamp struct {
	Name   string             `key:"name,required"`
	Range  float64            `key:"range" default:"8" range:"0,100"`
	Cone   float64            `key:"cone" unit:"degrees" default:"30" range:"0,180"`
	Bulbs  uint8              `key:"bulbs" default:"1"`
	Dark   bool               `key:"lit,inverse"`
	Side   int                `key:"side" choices:"middle=0,left=-1,right=1"`
	Colour color.NRGBA        `key:"colour" default:"#ffe0a0"`
	Place  geom.Transform     `key:",inline"`
	Aim    *geom.Quat         `key:"aim"`
	Blink  [2]float64         `key:"blink"`
	Shades []geom.Box         `key:"shade"`
	Tags   []string           `key:"tags,append"`
	Levels map[string]float64 `key:"levels" range:"0,1"`
	Serial int                `key:"serial,fixed"`
	Heat   float64            `key:"heat,play"`
}

const typedLamp = `name = "a \"b\"\n\\"
cone = 45
lit = false
side = "left"
position = [1, 2, 3]
heading = 90
scale = 2
blink = [1, 2]
tags = ["x"]
serial = 7

[aim]
pitch = 10

[[shade]]
size = [1, 2, 3]

[levels]
"odd key" = 0.5
`

func decoded(t *testing.T, d Decoder, text string, over lamp) (lamp, error) {
	t.Helper()
	table, err := Parse("l.toml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	d.Decode(table, &over)
	return over, table.Err()
}

func TestADeclarationIsReadAndWrittenBack(t *testing.T) {
	l, err := decoded(t, Decoder{}, typedLamp, schema.Default[lamp]())
	if err != nil || l.Range != 8 || l.Cone != math.Pi/4 || !l.Dark || l.Side != -1 || l.Colour.G != 0xe0 || l.Shades[0].Half.Z != 1.5 {
		t.Fatalf("read %+v, %v", l, err)
	}
	if written := string(Marshal(schema.Encoder{ForFile: true}.Encode(l, schema.Default[lamp]()))); written != typedLamp {
		t.Errorf("wrote:\n%s", written)
	}
	again, table := l, FromDocument("set", schema.Encoder{}.Encode(l, nil))
	Decoder{InPlay: true}.Decode(table, &again)
	if err := table.Err(); err != nil || !reflect.DeepEqual(again, l) {
		t.Errorf("setting what was got changed %+v to %+v, %v", l, again, err)
	}
}

func TestAnOverrideLeavesItsBaseAlone(t *testing.T) {
	base, _ := decoded(t, Decoder{}, typedLamp, schema.Default[lamp]())
	before, _ := decoded(t, Decoder{}, typedLamp, schema.Default[lamp]())
	own, err := decoded(t, Decoder{}, "tags = 'y'\nlevels.more = 1\naim.roll = 5", base)
	if err != nil || len(own.Tags) != 2 || len(own.Levels) != 2 || *own.Aim == *base.Aim || own.Place != base.Place {
		t.Errorf("overrode to %+v, %v", own, err)
	}
	if !reflect.DeepEqual(base, before) {
		t.Errorf("the base became %+v", base)
	}
}

func TestFaultyKeysAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"":                "name: must be set",
		"rang = 1":        `did you mean "range"`,
		"cone = 181":      "l.toml:1: cone: must be from 0 to 180",
		"bulbs = 256":     "from 0 to 255",
		"side = 'up'":     "not one of middle, left, right",
		"[[shade]]":       "shade.size: must be set",
		"levels.a = 2":    "levels.a: must be from 0 to 1",
		"heat = 1":        `unknown key "heat"`,
		"position = [1]":  "must be a list of 3",
		"blink = [2, 1]":  "lesser number must come first",
		"colour = 'gold'": "must be a colour",
	} {
		if _, err := decoded(t, Decoder{}, text, schema.Default[lamp]()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: want %q, got %v", text, want, err)
		}
	}
	if _, err := decoded(t, Decoder{InPlay: true}, "heat = 1\nserial = 2", lamp{Name: "a"}); err == nil || err.Error() != "l.toml:2: serial: cannot be changed in play" {
		t.Errorf("in play: %v", err)
	}
}
