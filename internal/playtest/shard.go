package playtest

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"runtime/debug"
	"slices"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/text"
)

const (
	shardFormat = 1
	// ShardStart is how every shard begins.
	ShardStart = `{"turnrun_shard":`
	// MaxShards is the most parts that a run may have.
	MaxShards = 1_000_000
)

// shard is a part of a run as one line of JSON. It holds the game, so that merging needs no other file.
type shard struct {
	Format   int            `json:"turnrun_shard"`
	Number   int            `json:"shard"`
	Of       int            `json:"of"`
	Build    string         `json:"build"`
	Variants []savedVariant `json:"variants"`
	Checksum string         `json:"checksum"`
}

type savedVariant struct {
	Settings []string
	Sources  turnrun.Sources
	Plan     Plan
	Tally    *Tally
}

// WriteShard writes what has been played of a run, for a [Merger].
func WriteShard(to io.Writer, variants []Variant) error {
	part := variants[0].Plan.Part
	s := shard{Format: shardFormat, Number: max(part.Number, 1), Of: max(part.Of, 1)}
	if build, ok := debug.ReadBuildInfo(); ok {
		s.Build = build.Main.Version
	}
	for _, v := range variants {
		s.Variants = append(s.Variants, savedVariant{v.Settings, v.Game.Sources, v.Plan, v.Tally})
	}
	s.Checksum = s.checksum()
	return text.WriteJSON(to, s)
}

func (s shard) checksum() string {
	s.Checksum = ""
	return digest(s)
}

// digest is the same after a value has been written and read, which replaces bytes that are not UTF-8.
func digest(value any) string {
	written, _ := json.Marshal(value) // All that a shard holds has a form in JSON.
	return fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(written, []byte(`\ufffd`), []byte("\ufffd"))))
}

type trait struct{ name, value string }

// traits are what the shards of one run have in common. The paths of the game's files are not among them.
func (s shard) traits() []trait {
	var labels [][]string
	for _, v := range s.Variants {
		labels = append(labels, v.Settings)
	}
	traits := []trait{{"build of turnrun", s.Build}, {"number of shards", fmt.Sprint(s.Of)}, {"--sweep", digest(labels)}}
	for _, v := range s.Variants {
		texts := []string{v.Sources.Spec.Text, v.Sources.Script.Text}
		for _, name := range slices.Sorted(maps.Keys(v.Sources.Modules)) {
			texts = append(texts, name, v.Sources.Modules[name].Text)
		}
		traits = append(traits, []trait{
			{"spec or script", digest(texts)}, {"number of players", fmt.Sprint(v.Sources.Players)}, {"options", digest(v.Sources.Options)},
			{"--seed", fmt.Sprint(v.Plan.Seed)}, {"-n", fmt.Sprint(v.Plan.Games)}, {"bots", digest(v.Plan.Kinds)},
			{"--rotate", fmt.Sprint(v.Plan.Rotate)}, {"--max-moves", fmt.Sprint(v.Plan.MaxMoves)}, {"--statistics", fmt.Sprint(v.Plan.Sample)},
		}...)
	}
	return traits
}

// Merger joins the shards of a run, one at a time. Its zero value has none.
type Merger struct {
	variants []Variant
	traits   []trait
	first    string
	of       int
	// sources say where each shard was found, by its number.
	sources  map[int]string
	cutShort []int
}

// Read adds all the shards in a stream, whose name is for errors.
func (m *Merger) Read(name string, from io.Reader) error {
	decoder := json.NewDecoder(from)
	for read := 0; ; read++ {
		var s shard
		place := name
		if read > 0 {
			place = fmt.Sprintf("%s, after %s,", name, text.Count(read, "good shard"))
		}
		switch err := decoder.Decode(&s); {
		case errors.Is(err, io.EOF) && read > 0:
			return nil
		case errors.Is(err, io.EOF):
			return fmt.Errorf("%s is empty", name)
		case errors.As(err, new(*fs.PathError)):
			return err
		case errors.Is(err, io.ErrUnexpectedEOF):
			return fmt.Errorf("%s ends in the middle of a shard", place)
		case s.Format == 0:
			return fmt.Errorf("%s holds something that is not a shard; simulate writes them with --shard I/N", place)
		case s.Format != shardFormat:
			return fmt.Errorf("%s has a shard of format %d, which this turnrun cannot read", place, s.Format)
		case err != nil || !s.intact():
			return fmt.Errorf("%s has been changed or damaged since simulate wrote it", place)
		}
		if err := m.add(name, s); err != nil {
			return err
		}
	}
}

func (s shard) intact() bool {
	return s.Checksum == s.checksum() && 1 <= s.Number && s.Number <= s.Of && s.Of <= MaxShards && len(s.Variants) > 0 &&
		!slices.ContainsFunc(s.Variants, func(v savedVariant) bool {
			return v.Tally == nil || v.Sources.Players < 1 || len(v.Plan.Kinds) != v.Sources.Players
		})
}

func (m *Merger) add(name string, s shard) error {
	traits := s.traits()
	if m.sources == nil {
		m.traits, m.first, m.of, m.sources = traits, fmt.Sprintf("shard %d in %s", s.Number, name), s.Of, map[int]string{}
		if err := m.load(s); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	for i, t := range traits {
		if t != m.traits[i] {
			return fmt.Errorf("shard %d in %s and %s are from different runs: they differ in their %s", s.Number, name, m.first, t.name)
		}
	}
	if earlier, repeated := m.sources[s.Number]; repeated {
		return fmt.Errorf("shard %d/%d is given twice, in %s and in %s", s.Number, s.Of, earlier, name)
	}
	m.sources[s.Number] = name
	whole := true
	for i, v := range s.Variants {
		games := Part{s.Number, s.Of}.Size(v.Plan.Games)
		if !m.variants[i].Tally.fits(v.Tally) || !v.Tally.plausible(games, s.Of) {
			return fmt.Errorf("the counts in %s do not fit its game; merge with the turnrun that wrote it", name)
		}
		m.variants[i].Tally.Merge(v.Tally)
		whole = whole && v.Tally.Games == int64(games)
	}
	if !whole {
		m.cutShort = append(m.cutShort, s.Number)
	}
	return nil
}

func (m *Merger) load(s shard) error {
	for _, v := range s.Variants {
		game, err := v.Sources.Load(nil)
		if err != nil {
			return err
		}
		m.variants = append(m.variants, Variant{v.Settings, game, v.Plan, NewTally(game.Game, v.Plan)})
	}
	return nil
}

// Variants returns the run as far as it has been read.
func (m *Merger) Variants() []Variant { return m.variants }

// Incomplete names the shards that are missing or were cut short, and is nil if there are none.
func (m *Merger) Incomplete() error {
	var missing []int
	for number := 1; number <= m.of; number++ {
		if _, found := m.sources[number]; !found {
			missing = append(missing, number)
		}
	}
	complain := func(what string, numbers []int) error {
		if len(numbers) == 0 {
			return nil
		}
		var names []string
		for _, number := range slices.Sorted(slices.Values(numbers)) {
			names = append(names, fmt.Sprintf("%d/%d", number, m.of))
		}
		return fmt.Errorf("%s %s: %s", text.Count(len(numbers), "shard"), what, text.List(names))
	}
	return errors.Join(complain("missing", missing), complain("cut short", m.cutShort))
}
