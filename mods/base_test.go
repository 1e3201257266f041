package mods

import "testing"

func TestEveryBuiltInPrefabAndLevelLoads(t *testing.T) {
	c, err := Load(Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range append(c.Prefabs(), c.Species()...) {
		if _, err := c.Prefab(name); err != nil {
			t.Error(err)
		}
	}
	for _, name := range c.Levels() {
		if _, err := c.Open(name, nil); err != nil {
			t.Error(err)
		}
	}
}

func BenchmarkOpenValley(b *testing.B) {
	for b.Loop() {
		c, err := Load(Options{})
		if err == nil {
			_, err = c.Open("base:valley", nil)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
