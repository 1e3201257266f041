package gltf

import (
	"errors"
	"fmt"
	"slices"

	spec "github.com/qmuntal/gltf"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// clip converts the channels that move or turn a joint. Others have no place in a model.
func (r *reader) clip(animation *spec.Animation) (asset.Clip, error) {
	if animation == nil {
		return asset.Clip{}, errors.New("it is null")
	}
	clip := asset.Clip{Name: animation.Name}
	for i, channel := range animation.Channels {
		if channel == nil || channel.Target.Node == nil {
			continue
		}
		if err := r.addChannel(&clip, animation, channel); err != nil {
			return clip, fmt.Errorf("channel %d: %w", i, err)
		}
	}
	return clip, nil
}

func (r *reader) addChannel(clip *asset.Clip, animation *spec.Animation, channel *spec.AnimationChannel) error {
	if _, err := item("node", r.doc.Nodes, *channel.Target.Node); err != nil {
		return err
	}
	n := r.nodes[*channel.Target.Node]
	width := map[spec.TRSProperty]int{spec.TRSTranslation: 3, spec.TRSRotation: 4}[channel.Target.Path]
	if !n.isJoint || width == 0 {
		return nil
	}
	sampler, err := item("sampler", animation.Samplers, channel.Sampler)
	if err != nil {
		return err
	}
	samples, err := r.samples(sampler, width)
	if err != nil {
		return err
	}
	// A joint's parent in the model is unscaled, and may be several nodes further up.
	parent := geom.Identity()
	if index := r.joints[n.joint].Parent; index != asset.NoJoint {
		parent = r.joints[index].Bind
	}
	turn := parent.Rotation.Inverse().Mul(n.above.rotation())
	track := trackOf(clip, n.joint)
	for _, s := range samples {
		clip.Duration = max(clip.Duration, s.time)
		if channel.Target.Path == spec.TRSRotation {
			track.Rotations = append(track.Rotations, asset.Key[geom.Quat]{Time: s.time, Value: turn.Mul(quaternion(s.value))})
			continue
		}
		position := parent.Unapply(n.above.apply(geom.V3(s.value[0], s.value[1], s.value[2])))
		if !inRange(position) {
			return fmt.Errorf("a key is at %v, out of range", position)
		}
		track.Positions = append(track.Positions, asset.Key[geom.Vec3]{Time: s.time, Value: position})
	}
	return nil
}

func trackOf(clip *asset.Clip, joint int) *asset.Track {
	i := slices.IndexFunc(clip.Tracks, func(t asset.Track) bool { return t.Joint == joint })
	if i < 0 {
		i, clip.Tracks = len(clip.Tracks), append(clip.Tracks, asset.Track{Joint: joint})
	}
	return &clip.Tracks[i]
}

type sample struct {
	time  float64
	value []float64
}

// samples returns keys to be joined by straight lines. A step becomes two keys at one time,
// and a spline keeps its points and loses its tangents.
func (r *reader) samples(sampler *spec.AnimationSampler, width int) ([]sample, error) {
	times, err := r.table(sampler.Input, 1)
	if err != nil {
		return nil, err
	}
	values, err := r.table(sampler.Output, width)
	if err != nil {
		return nil, err
	}
	perKey := 1
	if sampler.Interpolation == spec.InterpolationCubicSpline {
		perKey = 3
	}
	if values.len() != perKey*times.len() {
		return nil, fmt.Errorf("%d values do not suit %d times", values.len(), times.len())
	}
	if !slices.IsSorted(times.values) {
		return nil, errors.New("its times do not rise")
	}
	var samples []sample
	for i, time := range times.values {
		if sampler.Interpolation == spec.InterpolationStep && i > 0 {
			samples = append(samples, sample{time, values.row(i - 1)})
		}
		samples = append(samples, sample{time, values.row(i*perKey + perKey/2)})
	}
	return samples, nil
}
