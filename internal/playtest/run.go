package playtest

import (
	"strings"

	"github.com/turnrun/turnrun"
)

// Variant is one setting of the rules, with what is played of it. A run without a sweep has one.
type Variant struct {
	// Settings are the swept options, each as OPTION=VALUE.
	Settings []string
	Game     *turnrun.Game
	Plan     Plan
	Tally    *Tally
}

// Label tells the variant from the others of its sweep.
func (v Variant) Label() string { return strings.Join(v.Settings, " ") }

// Report is the outcome of a run.
type Report struct {
	Games    int              `json:"games"`
	Planned  int              `json:"planned"`
	CutShort bool             `json:"cut_short"`
	Seconds  float64          `json:"seconds"`
	Seed     uint64           `json:"seed"`
	Variants []VariantSummary `json:"variants"`
}

// VariantSummary has no Label unless it is part of a sweep.
type VariantSummary struct {
	Label string `json:"variant"`
	Summary
}

// NewReport summarises the variants of a run.
func NewReport(variants []Variant) Report {
	var r Report
	for _, v := range variants {
		s := Summarise(v.Game.Game, v.Plan, v.Tally)
		r.Variants = append(r.Variants, VariantSummary{v.Label(), s})
		r.Games, r.Planned, r.Seconds = r.Games+s.Games, r.Planned+s.Planned, r.Seconds+s.Seconds
		r.CutShort, r.Seed = r.CutShort || s.CutShort, s.Seed
	}
	return r
}

// Swept reports whether the run compares variants.
func (r Report) Swept() bool { return r.Variants[0].Label != "" }
