package table

import (
	"reflect"

	"github.com/turnrun/turnrun/interpreter"
)

// sceneOf gives no scene where the engine has none.
func sceneOf(m *interpreter.Match, viewer interpreter.Viewer) (any, error) {
	method := reflect.ValueOf(m).MethodByName("Scene")
	if !method.IsValid() {
		return nil, nil
	}
	results := method.Call([]reflect.Value{reflect.ValueOf(viewer)})
	err, _ := results[1].Interface().(error)
	return results[0].Interface(), err
}
