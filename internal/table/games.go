package table

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/interpreter"
)

// maxNamedValues is the most texts that a parameter's description lists.
const maxNamedValues = 256

type gameInfo struct {
	Name       string       `json:"name"`
	Title      string       `json:"title"`
	About      string       `json:"about,omitempty"`
	Players    int          `json:"players,omitempty"`
	MinPlayers int          `json:"min_players,omitempty"`
	MaxPlayers int          `json:"max_players,omitempty"`
	SeatNames  []string     `json:"seat_names"`
	Options    []optionInfo `json:"options"`
	Person     string       `json:"person,omitempty"`
	Bots       []string     `json:"bots"`
	Pace       int          `json:"pace"`
	PacePer    string       `json:"pace_per,omitempty"`
	Secrets    bool         `json:"secrets,omitempty"`
	Queries    []queryInfo  `json:"queries,omitempty"`
	Named      bool         `json:"named,omitempty"`
	Watched    bool         `json:"watched,omitempty"`
	Revision   int          `json:"revision,omitempty"`
	Findings   []finding    `json:"findings,omitempty"`
	Broken     bool         `json:"broken,omitempty"`
}

func (g gameInfo) kinds() []string {
	return slices.Compact(append([]string{bots.Human, g.Person}, g.Bots...))
}

type optionInfo struct {
	Name  string `json:"name"`
	Help  string `json:"help,omitempty"`
	Value string `json:"value"`
	Type  string `json:"type"`
	Live  bool   `json:"live,omitempty"`
	valueRange
}

type queryInfo struct {
	Name   string      `json:"name"`
	Help   string      `json:"help,omitempty"`
	Params []paramInfo `json:"params"`
}

type paramInfo struct {
	Name     string `json:"name,omitempty"`
	Describe string `json:"describe"`
	valueRange
}

type valueRange struct {
	Min    *int32   `json:"min,omitempty"`
	Max    *int32   `json:"max,omitempty"`
	Values []string `json:"values,omitempty"`
}

type finding struct {
	interpreter.Finding
	Source string `json:"source,omitempty"`
}

func describeFindings(findings interpreter.Findings) (described []finding) {
	for _, f := range findings {
		described = append(described, finding{f, f.Source})
	}
	return described
}

func rangeOf(p interpreter.Param) (r valueRange) {
	if p.Form == nil {
		return valueRange{Min: &p.Min, Max: &p.Max}
	}
	if p.Size() <= maxNamedValues {
		for i := range int32(p.Size()) {
			r.Values = append(r.Values, p.Format(p.Min+i))
		}
	}
	return r
}

func describeParams(params []interpreter.Param) []paramInfo {
	described := make([]paramInfo, len(params))
	for i, p := range params {
		described[i] = paramInfo{p.Name, p.Describe(), rangeOf(p)}
	}
	return described
}

// describeOption writes a flag's values as true and false, which the option reads as well as its own.
func describeOption(o interpreter.Option) optionInfo {
	info := optionInfo{o.Name, o.Help, o.Param.Format(o.Value), "choice", o.Live, rangeOf(o.Param)}
	no, hasFalse := o.Param.Parse("false")
	if _, hasTrue := o.Param.Parse("true"); hasFalse && hasTrue && o.Param.Size() == 2 {
		info.Type, info.Value, info.Values = "flag", strconv.FormatBool(o.Value != no), nil
	} else if o.Param.Form == nil {
		info.Type = "number"
	}
	return info
}

func describeGame(name string, game *sharedGame) gameInfo {
	info := gameInfo{
		Name: name, Title: game.Title(), About: game.About(), Players: game.Players(), Options: []optionInfo{},
		Person: bots.Human, Bots: botKinds(game), Pace: defaultPace, PacePer: pacePerMove, Secrets: game.HasSecrets(),
	}
	info.MinPlayers, info.MaxPlayers = game.PlayerRange()
	for seat := range game.Players() {
		info.SeatNames = append(info.SeatNames, game.SeatName(seat+1))
	}
	for _, o := range game.Options() {
		info.Options = append(info.Options, describeOption(o))
	}
	for _, q := range game.Queries() {
		info.Queries = append(info.Queries, queryInfo{q.Name, q.Help, describeParams(q.Params)})
	}
	if len(game.Devices()) > 0 {
		info.Person = bots.Cabinet
	}
	if slices.ContainsFunc(game.Statistics(), func(s interpreter.Statistic) bool { return !s.Quiet }) {
		info.PacePer = pacePerReport
	}
	return info
}

func botKinds(game *sharedGame) []string {
	kinds := []string{bots.Default}
	for _, bot := range game.Bots() {
		if !slices.Contains(bots.BuiltIn(), bot.Name) {
			kinds = append(kinds, bot.Name)
		}
	}
	return append(kinds, bots.Random, bots.MCTS)
}

func (s *Server) describeTitle(t *title, players int, options map[string]string) (gameInfo, error) {
	e := t.edition.Load()
	game, err := s.catalog.load(t, players, options)
	var info gameInfo
	if findings, broken := errors.AsType[interpreter.Findings](err); broken {
		info = gameInfo{Name: t.name, Title: t.name, Broken: true, Findings: describeFindings(findings), SeatNames: []string{}, Options: []optionInfo{}, Bots: []string{}}
	} else if err != nil {
		return info, err
	} else {
		info = describeGame(t.name, game)
		info.Findings = describeFindings(game.Warnings)
	}
	if info.Named, info.Watched = t.named, t.watched; t.watched {
		info.Revision = e.revision
	}
	return info, nil
}

func (s *Server) listGames(http.ResponseWriter, *http.Request) (any, error) {
	var games []gameInfo
	for _, t := range s.catalog.titles {
		info, err := s.describeTitle(t, 0, nil)
		if err != nil {
			return nil, err
		}
		games = append(games, info)
	}
	return map[string]any{"games": games}, nil
}

func (s *Server) describeGame(_ http.ResponseWriter, r *http.Request) (any, error) {
	t, err := s.catalog.find(r.PathValue("name"))
	if err != nil {
		return nil, err
	}
	players, err := numberIn(r, "players", interpreter.MaxPlayers)
	if err != nil {
		return nil, err
	}
	options := map[string]string{}
	for _, setting := range r.URL.Query()["set"] {
		name, value, _ := strings.Cut(setting, "=")
		options[name] = value
	}
	return s.describeTitle(t, players, options)
}

// numberIn reads a parameter of the URL, which is 0 if left out.
func numberIn(r *http.Request, name string, most int) (int, error) {
	n, err := strconv.Atoi(cmp.Or(r.URL.Query().Get(name), "0"))
	if err != nil || n < 0 || n > most {
		return 0, badRequest("%s must be a number from 0 to %d", name, most)
	}
	return n, nil
}
