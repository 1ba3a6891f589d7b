package table

import "github.com/turnrun/turnrun/interpreter"

func sceneOf(*interpreter.Match, interpreter.Viewer) (any, error) { return nil, nil }
