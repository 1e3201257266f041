package ecs

import "testing"

func TestFatesAreToldInPlainWords(t *testing.T) {
	for fate, want := range map[Fate]string{
		{ByAttack, "base:raptor"}:         "Killed by a raptor.",
		{"spit", "park:old/alpha-dilo"}:   "Killed by an alpha dilo.",
		{ByImpact, "base:brachiosaurus"}:  "Crushed by a brachiosaurus.",
		{Cause: ByImpact}:                 "Crushed by something heavy.",
		{Cause: ByDrowning}:               "Drowned.",
		{Cause: "a live fence"}:           "Killed by a live fence.",
		{ByExplosion, "base:triceratops"}: "Killed by an explosion.",
		{}:                                "Died of wounds.",
	} {
		if got := fate.Sentence(); got != want {
			t.Errorf("%+v is told as %q, want %q", fate, got, want)
		}
	}
}
