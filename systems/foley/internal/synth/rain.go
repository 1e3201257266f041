package synth

// Rain returns a downpour in one ear: the hiss of far drops, and the patter of near ones. It lasts for days.
func Rain(d RNG) Source {
	endless := envelope{attack: 0.5, hold: 1e6, decay: 1}
	return (&Score{}).
		At(0, burst{envelope: endless, level: 0.04, pitch: 2600, q: 0.35, ceiling: 9000, grain: 0.5, clicks: 3000, flutter: 0.2, flutterRate: 0.4}.start(d)).
		At(0, burst{envelope: endless, level: 0.026, pitch: 1100, q: 0.7, ceiling: 5000, grain: 1, clicks: 70, flutter: 0.4, flutterRate: 1.5}.start(d))
}
