package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// smallForest is the side, in metres, of a forest of 20,000 plants, and largeForest of one of 200,000.
	smallForest, largeForest = 1000, 3160
	// forestCell is the side of a terrain cell, in metres. It divides both.
	forestCell = 8
)

// forestLevel is flat, with 200 plants to the hectare. Plants are sown from the south-west corner, so a view from
// a given distance to that shows the same ones at any size. It ends short of the small forest's edge.
const forestLevel = `format = 1
name = "Wood"
view_distance = 480

[terrain]
size = %d
cells = %d

[player]
position = [%[3]d, %[3]d]

[[scatter]]
prefab = ["base:fir", "base:beech", "base:tree-fern", "base:bush"]
density = 200
%s`

// forest is a level made for measuring, and the eye from which it is seen.
type forest struct {
	*session.Session
	eye geom.Vec3
}

// openForest makes a forest. More is TOML that goes on from its scatter rule.
func openForest(side int, more string, out *cli.Streams) (forest, error) {
	folder, err := os.MkdirTemp("", "cycad-bench-")
	if err != nil {
		return forest{}, err
	}
	defer os.RemoveAll(folder) //nolint:errcheck // at worst it stays among the temporary files
	path := filepath.Join(folder, "wood.toml")
	if err := os.WriteFile(path, fmt.Appendf(nil, forestLevel, side, side/forestCell, (smallForest-side)/2, more), 0o666); err != nil {
		return forest{}, err
	}
	run, err := session.Open(session.Setup{Level: path}, out)
	if err != nil {
		return forest{}, err
	}
	return forest{run, run.Watch().Scene(1, 0, 0).Camera.Eye}, nil
}

func (w forest) plants() (count int) {
	for _, scatter := range w.World.Level.Scatter {
		count += len(scatter.Places)
	}
	return count
}
