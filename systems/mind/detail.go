package mind

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
)

const (
	// fullDetail is how many animals, those nearest the player, are never remote. A level with no more has none that are.
	fullDetail = 50
	// Beyond remoteRange, in metres, the rest think half as often, and half as often again each time that the distance doubles.
	remoteRange = 100.0
	// detailTicks is how often that is decided.
	detailTicks = 4 * ecs.ThinkTicks
)

// chooseDetail decides which animals are remote. One that has lately been hurt or woken is not, nor is any in a world with no player.
func (m *minds) chooseDetail() {
	w := m.world
	player, present := ecs.Transforms.Read(w, ecs.PlayerID)
	m.distances = m.distances[:0]
	distanceOf := func(id ecs.ID) float64 {
		at, _ := ecs.Transforms.Read(w, id)
		return at.Position.Dist(player.Position)
	}
	for id, state := range ecs.AIStates.All(w) {
		if state.Conscious(w, id) {
			m.distances = append(m.distances, distanceOf(id))
		}
	}
	crowded := present && len(m.distances) > fullDetail
	slices.Sort(m.distances)
	for id, state := range ecs.AIStates.All(w) {
		distance := distanceOf(id)
		if !crowded || distance <= max(remoteRange, m.distances[fullDetail-1]) || w.Tick() < state.AwakeUntil {
			ecs.Remotes.Remove(w, id)
			continue
		}
		slowing := int64(2)
		for slowing < ecs.MaxSlowing && distance > remoteRange*float64(slowing) {
			slowing *= 2
		}
		ecs.Remotes.Set(w, id, ecs.Remote{Slowing: slowing})
	}
}
