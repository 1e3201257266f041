// Package story runs what makes levels a journey: notes and tapes, secrets and the other figures, checkpoints,
// needed things, and what the player takes from one level to the next.
package story

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

// BindSecrets binds the action "secret".
func BindSecrets(w *ecs.World) {
	var found []string
	ecs.Register(w, "story/secrets", &found)
	ecs.BindAction(w, func(_ *ecs.ActionCall, secret asset.Secret) error {
		if !slices.Contains(found, secret.Name) {
			found = append(found, secret.Name)
			ecs.ProgressOf(w).Count(ecs.SecretsFigure, 1, 0)
		}
		return nil
	})
}
