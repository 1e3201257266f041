package tpa

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
)

// Stack is packs that serve as one. Each wins over those before it.
type Stack []*Pack

// Sound implements [asset.SoundPack].
func (s Stack) Sound(name string) *asset.Sound {
	for _, pack := range slices.Backward(s) {
		if sound := pack.Sound(name); sound != nil {
			return sound
		}
	}
	return nil
}

// Collision implements [asset.CollisionTable].
func (s Stack) Collision(a, b string) *asset.Collision {
	for _, pack := range slices.Backward(s) {
		if collision := pack.Collision(a, b); collision != nil {
			return collision
		}
	}
	return nil
}
