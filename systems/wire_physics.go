package systems

func wirePhysics(*Game) error { return nil }

func wirePlayer(*Game) error { return nil }
