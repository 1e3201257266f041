package rig

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	none = asset.NoJoint
	// open marks a joint that the overrides leave to the rigger.
	open = -2
)

// choices are overrides with their joints looked up.
type choices struct {
	up, forward                geom.Vec3
	pelvis, head, jaw, tailTip int
	legs                       [][]int
	legCount                   int
	centred                    bool
}

func resolve(joints []asset.Joint, o asset.RigOverrides) (choices, error) {
	var problems []error
	find := func(role, name string) int {
		if name == "" {
			return open
		}
		joint := lookUp(joints, name)
		if joint == none && (name != "none" || role != "jaw") {
			problems = append(problems, fmt.Errorf("the %s is given as %q, and the model has no such joint", role, name))
		}
		return joint
	}
	c := choices{
		up: o.Up.Normalize(), forward: o.Forward.Normalize(), legCount: o.LegCount, centred: o.Centred,
		pelvis: find("pelvis", o.Pelvis), head: find("head", o.Head),
		jaw: find("jaw", o.Jaw), tailTip: find("tail tip", o.TailTip),
	}
	for i, names := range o.Legs {
		if len(names) < 3 || len(names) > 4 || slices.Contains(names, "") {
			return c, fmt.Errorf("leg %d must list three or four joints, from hip to foot", i+1)
		}
		var leg []int
		for _, name := range names {
			leg = append(leg, find(fmt.Sprintf("joint of leg %d", i+1), name))
		}
		c.legs = append(c.legs, leg)
	}
	switch {
	case len(problems) > 0:
		return c, errors.Join(problems...)
	case !slices.Contains([]int{0, 2, 4}, len(c.legs)) || !slices.Contains([]int{0, 2, 4}, c.legCount):
		return c, errors.New("an animal must be given two legs or four")
	case len(c.legs) > 0 && c.legCount > 0 && len(c.legs) != c.legCount:
		return c, fmt.Errorf("the leg count is %d, but %d legs are listed", c.legCount, len(c.legs))
	case !c.up.Finite() || !c.forward.Finite() || max(c.up.Dot(c.forward), -c.up.Dot(c.forward)) > 0.9:
		return c, errors.New("up and forward must be finite directions, across each other")
	}
	return c, nil
}

// lookUp finds a joint by its exact name, else by "#index", else by its name in another case.
func lookUp(joints []asset.Joint, name string) int {
	if i := slices.IndexFunc(joints, func(j asset.Joint) bool { return j.Name == name }); i >= 0 {
		return i
	}
	if digits, ok := strings.CutPrefix(name, "#"); ok {
		if i, err := strconv.Atoi(digits); err == nil && i >= 0 && i < len(joints) {
			return i
		}
	}
	return slices.IndexFunc(joints, func(j asset.Joint) bool { return strings.EqualFold(j.Name, name) })
}

// label names a joint in a message, in the form that an override takes.
func label(joints []asset.Joint, i int) string {
	if joints[i].Name == "" {
		return fmt.Sprintf(`"#%d"`, i)
	}
	return strconv.Quote(joints[i].Name)
}
