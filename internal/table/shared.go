package table

import (
	"crypto/sha256"
	"encoding/json"
	"runtime"
	"sync"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/interpreter"
)

// spareMachines keeps a slow hook from holding up the game's other matches.
const spareMachines = 2

// sharedGame is a game that many matches play.
type sharedGame struct {
	*interpreter.Game
	Sources  turnrun.Sources
	Warnings interpreter.Findings
	running  chan struct{}
	// sealsEvenly is the function of that name for this game's spec.
	sealsEvenly func() bool
}

func share(game *turnrun.Game) *sharedGame {
	return &sharedGame{
		Game: game.Game, Sources: game.Sources, Warnings: game.Warnings,
		running: make(chan struct{}, runtime.GOMAXPROCS(0)+spareMachines),
		sealsEvenly: sync.OnceValue(func() bool {
			spec, _ := interpreter.Parse(game.Sources.Spec.Name, []byte(game.Sources.Spec.Text))
			return sealsEvenly(spec.Outline(game.Game))
		}),
	}
}

// run is for work that calls the script. A game keeps a machine for each call that it has ever had at
// one time, so without a limit a busy moment would cost memory for good.
func (g *sharedGame) run(work func() error) error {
	g.running <- struct{}{}
	defer func() { <-g.running }()
	return work()
}

// memo remembers some games by what they were made from.
type memo struct {
	mutex sync.Mutex
	games map[[sha256.Size]byte]func() (*sharedGame, error)
}

func (m *memo) get(from any, load func() (*turnrun.Game, error)) (*sharedGame, error) {
	const remembered = 64
	encoded, err := json.Marshal(from)
	if err != nil {
		return nil, err
	}
	key := sha256.Sum256(encoded)
	m.mutex.Lock()
	loaded := m.games[key]
	if loaded == nil {
		if m.games == nil || len(m.games) >= remembered {
			m.games = map[[sha256.Size]byte]func() (*sharedGame, error){}
		}
		loaded = sync.OnceValues(func() (*sharedGame, error) {
			game, err := load()
			if err != nil {
				return nil, err
			}
			return share(game), nil
		})
		m.games[key] = loaded
	}
	m.mutex.Unlock()
	game, err := loaded()
	if err != nil {
		m.mutex.Lock()
		defer m.mutex.Unlock()
		delete(m.games, key)
	}
	return game, err
}
