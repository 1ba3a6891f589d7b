package playtest

import (
	"encoding/json"

	"github.com/turnrun/turnrun"
)

// Reseal gives an edited shard a checksum that fits, and a game to the variants that have none.
func Reseal(edited []byte, sources turnrun.Sources) ([]byte, error) {
	var s shard
	if err := json.Unmarshal(edited, &s); err != nil {
		return nil, err
	}
	for i := range s.Variants {
		if v := &s.Variants[i].Sources; v.Spec.Text == "" {
			v.Spec, v.Script = sources.Spec, sources.Script
		}
	}
	s.Checksum = s.checksum()
	return json.Marshal(s)
}
