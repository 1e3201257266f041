package systems

type sounds struct{}

func wireSounds(*Game) error { return nil }
