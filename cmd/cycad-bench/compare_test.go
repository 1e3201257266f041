package main

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs/testenv"
)

func TestOneThreadAndTwoDrawTheSameView(t *testing.T) {
	report := measure[threadsReport](t, "threads", testLevel, "--frames", "2", "--view", "0,0,1.6,0")
	if v := report.Views[0]; v.One.Triangles == 0 || v.One.Triangles != v.Two.Triangles || report.Ratio != v.One.FrameMS/v.Two.FrameMS {
		t.Errorf("%+v", report)
	}
}

func TestTheLargeWoodHasTenTimesThePlantsAndTheSameView(t *testing.T) {
	testenv.Long(t)
	report := measure[plantsReport](t, "plants", "--frames", "1")
	near := func(got, want int) bool { return math.Abs(float64(got)/float64(want)-1) < 0.05 }
	if small, large := report.Small, report.Large; !near(small.Plants, 20_000) || !near(large.Plants, 200_000) ||
		!near(large.Triangles, small.Triangles) || large.HeapMB <= small.HeapMB {
		t.Errorf("%+v", report)
	}
}

func TestOnlyTheWallAndTheRidgeHideTheWood(t *testing.T) {
	report := measure[occlusionReport](t, "occlusion", "--frames", "1")
	if report.Wall.Removed < 0.5 || report.Ridge.Removed < 0.5 || report.Open.Removed > 0.05 {
		t.Errorf("%+v", report)
	}
}
