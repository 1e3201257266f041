package locomotion_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/rig"
	"github.com/cycad-engine/cycad/ecs/testenv"
)

// scramble returns a model with its joints reordered and renamed, in other units and with another axis up.
// Joint i has become joint order[i]. With mislead set, the names are the old ones dealt out at random.
func scramble(m *asset.Model, dice *rand.Rand, mislead bool) (out *asset.Model, order []int) {
	quarter := func() float64 { return float64(dice.IntN(4)) * math.Pi / 2 }
	move := geom.Transform{Rotation: geom.Orient(quarter(), quarter(), quarter()), Scale: math.Pow(10, 4*dice.Float64()-2)}
	order, names := dice.Perm(len(m.Joints)), dice.Perm(len(m.Joints))
	mesh := *m.Details[0].Mesh
	out = &asset.Model{Name: m.Name, Joints: make([]asset.Joint, len(m.Joints)), Details: []asset.Detail{{Mesh: &mesh}}}
	for i, joint := range m.Joints {
		joint.Name, joint.Bind = fmt.Sprintf("%x", dice.Uint32()), move.Mul(joint.Bind)
		if mislead {
			joint.Name = m.Joints[names[i]].Name
		}
		if joint.Parent != asset.NoJoint {
			joint.Parent = order[joint.Parent]
		}
		out.Joints[order[i]] = joint
	}
	mesh.Positions, mesh.Bindings = slices.Clone(mesh.Positions), slices.Clone(mesh.Bindings)
	for i, p := range mesh.Positions {
		mesh.Positions[i] = move.Apply(p.F64()).F32()
		for k, joint := range mesh.Bindings[i].Joints {
			mesh.Bindings[i].Joints[k] = uint16(order[joint])
		}
	}
	return out, order
}

func TestEveryBodyRigsHoweverItIsStored(t *testing.T) {
	trials := uint64(2)
	if testenv.IsLong() {
		trials = 40
	}
	for _, s := range specimens {
		t.Run(s.name, func(t *testing.T) {
			prefab, raw := s.load(t)
			build := *ecs.Builds.In(prefab)
			r := build.Rig
			if len(r.Legs) != s.legs || len(r.Tail) < 3 || len(r.Neck) == 0 || len(r.Spine) == 0 || r.Snout.Y < 0 || r.TailTip.Y > 0 {
				t.Fatalf("the rig is %+v", r)
			}
			if o := build.Overrides; o.Pelvis+o.Head+o.Jaw+o.TailTip != "" || len(o.Legs)+o.LegCount > 0 || o.Up.Len()+o.Forward.Len() > 0 {
				t.Errorf("it needs overrides: %+v", o)
			}
			for seed := range trials {
				scrambled, order := scramble(raw, rand.New(rand.NewPCG(seed, uint64(len(raw.Joints)))), seed%2 == 1)
				fitted, again, err := rig.Fit(scrambled, asset.Build{Length: build.Length})
				must(t, err)
				roles := again.Rig.Roles()
				for j, role := range r.Roles() {
					moved := fitted.Joints[order[j]].Bind.Position.Dist(ecs.ModelOf(prefab).Joints[j].Bind.Position)
					if roles[order[j]] != role || moved > 0.01*r.LegLength {
						t.Fatalf("seed %d: %s was %q and is now %q, %.3f m away", seed, raw.Joints[j].Name, role, roles[order[j]], moved)
					}
				}
			}
		})
	}
}

// TestRolesAgreeWithTheAuthors compares the roles with what the models' makers called their joints.
func TestRolesAgreeWithTheAuthors(t *testing.T) {
	quaternius := map[string]string{"BackFoot.L": "left hind foot", "BackUpLeg.R": "right hind hip", "Tail5": "tail", "root": ""}
	demoJoints := func(owner string) map[string]string {
		return map[string]string{
			"J" + owner + "20": "pelvis", "J" + owner + "08": "head", "J" + owner + "09": "jaw", "J" + owner + "04": "tail",
			"J" + owner + "15": "right hind foot", "J" + owner + "17": "left hind knee", "J" + owner + "18": "left hind ankle",
		}
	}
	want := map[string]map[string]string{
		"gltf-Velociraptor": quaternius, "gltf-Trex": quaternius,
		"gltf-Triceratops": {"FrontFoot.R": "right fore foot", "BackFoot.L": "left hind foot", "Head": "head"},
		"gltf-Fox":         {"b_Hip_01": "pelvis", "b_Head_05": "head", "b_LeftHand_011": "left fore foot", "b_RightFoot01_021": "right hind ankle"},
		"jpog":             {"D_Pelvis": "pelvis", "D_Jaw": "jaw", "D_L_Calf": "left hind knee", "D_R_Forearm": "arm", "D_MouthLocator1": ""},
		"demo-RaptorB":     demoJoints("RaptorB"), "demo-RaptorC": demoJoints("RaptorC"), "demo-TRex": demoJoints("TRex_Alpha_A"),
	}
	for _, s := range specimens {
		if want[s.name] == nil {
			continue
		}
		t.Run(s.name, func(t *testing.T) {
			prefab, _ := s.load(t)
			roles := ecs.Builds.In(prefab).Rig.Roles()
			for name, role := range want[s.name] {
				j := slices.IndexFunc(ecs.ModelOf(prefab).Joints, func(j asset.Joint) bool { return j.Name == name })
				if j < 0 || roles[j] != role {
					t.Errorf("%s, joint %d, should be %q; the roles are %q", name, j, role, roles)
				}
			}
		})
	}
}
