package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/check"
	"github.com/turnrun/turnrun/internal/text"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

const (
	// mostTables is how many numbers of players are tried where none is given.
	mostTables = 6
	// mostPositions keeps an exploration within a few gigabytes.
	mostPositions = 2_000_000
)

// checking is one use of the `check` command.
type checking struct {
	cmd          *cobra.Command
	game         gameFlags
	seats        seatFlags
	jobs         jobsFlag
	plan         check.Plan
	save, replay string
	json         *bool
	// unsaid is the first failure to print.
	unsaid error
}

// checkReport is what `check --json` prints.
type checkReport struct {
	Seed    uint64           `json:"seed"`
	Passed  []check.Coverage `json:"passed"`
	Finding *faultReport     `json:"finding"`
}

type faultReport struct {
	Kind     check.Kind `json:"kind"`
	Message  string     `json:"message"`
	Players  int        `json:"players"`
	Moves    int        `json:"moves"`
	Shortest bool       `json:"shortest,omitempty"`
	Record   string     `json:"record,omitempty"`
	Replay   string     `json:"replay,omitempty"`
}

func checkCommand() *cobra.Command {
	c := &checking{game: gameFlags{playtest: true}}
	c.cmd = &cobra.Command{
		Use:   "check GAME",
		Short: "Play many matches, looking for faults",
		Long: "Look for script errors, dead ends, endless games, broken invariants, copies that diverge and leaked secrets.\n" +
			"A small game has every position explored. A fault is saved as a short record, which --replay shows.",
		Example: "  turnrun check my-game.xml\n  turnrun check pig --players 3 -n 5000 --seed 1\n  turnrun check --replay my-game-fault.jsonl",
		Args: func(cmd *cobra.Command, args []string) error {
			if !cmd.Flags().Changed("replay") {
				return asInUsage(cmd, args)
			} else if len(args) > 0 {
				return errors.New("a record holds its own game, so leave GAME out")
			}
			return nil
		},
		RunE: c.run,
	}
	c.game.register(c.cmd)
	c.jobs.register(c.cmd)
	c.json = jsonFlag(c.cmd)
	flags := c.cmd.Flags()
	flags.Uint64Var(&c.seats.seed, "seed", 0, "make the search repeatable with the number `N`")
	flags.IntVarP(&c.plan.Matches, "games", "n", 0, "play `N` matches for each number of players (default: a few seconds' worth)")
	flags.IntVar(&c.plan.Positions, "positions", 20_000, "explore every position of a game that has up to `N`")
	flags.IntVar(&c.plan.MaxMoves, "max-moves", 100_000, "count a match as unfinished after `N` decisions")
	flags.BoolVar(&c.plan.AllowUnfinished, "allow-unfinished", false, "do not take an unfinished match for a fault")
	flags.StringVar(&c.save, "save", "", "save a failing match in a new `FILE` (default: NAME-fault.jsonl)")
	flags.StringVar(&c.replay, "replay", "", "show the match saved in `FILE`, and its fault")
	return c.cmd
}

func (c *checking) run(cmd *cobra.Command, args []string) error {
	switch {
	case c.plan.MaxMoves < 1 || c.plan.Matches < 1 && cmd.Flags().Changed("games"):
		return usagef("-n and --max-moves must be at least 1")
	case c.plan.Positions < 0 || c.plan.Positions > mostPositions:
		return usagef("--positions must be from 0 to %d", mostPositions)
	case c.replay != "":
		return c.showRecord()
	}
	if info, err := os.Stat(c.save); err == nil && (info.Size() > 0 || !info.Mode().IsRegular()) {
		return usagef("%s already exists and is never overwritten; save under another name", c.save)
	}
	games, err := c.tables(args[0])
	if err != nil {
		return err
	}
	c.plan.Seed, c.plan.Jobs = c.seats.seedOr(cmd, printedSeedBits), int(c.jobs)
	report := checkReport{Seed: c.plan.Seed, Passed: []check.Coverage{}}
	found, err := check.Run(games, c.plan, func(covered check.Coverage) {
		report.Passed = append(report.Passed, covered)
		c.say(describeCoverage(covered))
	})
	if err != nil {
		return err
	}
	if found == nil {
		c.say(fmt.Sprintf("No fault found (seed %d).", report.Seed))
	} else {
		report.Finding, err = c.keep(found, games[0].Name())
		c.say(describeFinding(report.Finding, report.Seed))
	}
	return errors.Join(err, c.conclude(report, err == nil && found != nil))
}

// tables loads the game for the players given, or else for the fewest few and the most that it allows.
func (c *checking) tables(name string) ([]turnrun.Sources, error) {
	usual, err := c.game.load(c.cmd, name)
	if err != nil {
		return nil, err
	}
	settings, err := c.game.settings(c.cmd)
	if err != nil {
		return nil, err
	}
	fewest, most := usual.PlayerRange()
	if settings.Print = nil; settings.Players != 0 {
		fewest, most = settings.Players, settings.Players
	}
	var games []turnrun.Sources
	for settings.Players = fewest; settings.Players <= most; settings.Players++ {
		if settings.Players >= fewest+mostTables-1 && settings.Players != most && settings.Players != usual.Players() {
			continue
		}
		game, err := turnrun.Load(name, settings)
		if err != nil {
			c.cmd.PrintErrf("The game does not load for %s; --players checks one number alone.\n", text.Count(settings.Players, "player"))
			return nil, err
		}
		games = append(games, game.Sources)
	}
	return games, nil
}

// keep saves a finding. The report is of use even if that fails.
func (c *checking) keep(found *check.Finding, name string) (*faultReport, error) {
	report := &faultReport{Kind: found.Kind, Message: found.Message, Players: found.Players(), Moves: found.Moves(), Shortest: found.Shortest}
	path := c.save
	if path == "" {
		path = unusedName(name + "-fault")
	}
	if err := found.Save(path); err != nil {
		return report, fmt.Errorf("the failing match is not saved: %w", err)
	}
	words := []string{"turnrun", "check", "--replay", path}
	for _, name := range []string{"max-moves", "positions"} {
		if flag := c.cmd.Flag(name); flag.Changed {
			words = append(words, "--"+name, flag.Value.String())
		}
	}
	report.Record, report.Replay = path, shellquote.Join(words...)
	return report, nil
}

func unusedName(stem string) string {
	path := stem + ".jsonl"
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = fmt.Sprintf("%s-%d.jsonl", stem, n)
	}
}

func (c *checking) say(words string) {
	if !*c.json && c.unsaid == nil {
		c.unsaid = printText(c.cmd, text.Printable(words)+"\n")
	}
}

func (c *checking) conclude(report checkReport, failed bool) error {
	if *c.json {
		c.unsaid = printJSON(c.cmd, report)
	}
	if failed && c.unsaid == nil {
		return errReported
	}
	return c.unsaid
}

func describeCoverage(covered check.Coverage) string {
	matches := fmt.Sprintf("%s matches", grouped(covered.Matches))
	if covered.Matches == 1 {
		matches = "1 match"
	}
	line := fmt.Sprintf("%s: played %s (%s moves, %s positions examined closely); too large to explore every position.",
		text.Count(covered.Players, "player"), matches, grouped(covered.Decisions), grouped(covered.Examined))
	if covered.Positions > 0 {
		line = fmt.Sprintf("%s: explored every position (%s), and played %s.", text.Count(covered.Players, "player"), grouped(covered.Positions), matches)
	}
	if covered.Unfinished > 0 {
		line += fmt.Sprintf("\n  --max-moves cut %d of the matches short.", covered.Unfinished)
	}
	if covered.Misfits > 0 {
		line += fmt.Sprintf("\n  Warning: the script's sample found no secrets that fit in %s.", text.Count(covered.Misfits, "position"))
	}
	return line
}

func describeFinding(found *faultReport, seed uint64) string {
	lines := []string{
		fmt.Sprintf("%s: found a fault after %s (seed %d).", text.Count(found.Players, "player"), text.Count(found.Moves, "move"), seed),
		describeFault(found.Kind, found.Message),
	}
	if found.Shortest && found.Moves > 0 {
		lines = append(lines, "No shorter match has it.")
	}
	if found.Replay != "" {
		lines = append(lines, "To see it: "+found.Replay)
	}
	return strings.Join(lines, "\n")
}

func describeFault(kind check.Kind, message string) string {
	first, rest, more := strings.Cut(message, "\n")
	if first += " [" + string(kind) + "]"; more {
		return first + "\n" + rest
	}
	return first
}

func grouped(n int) string { return message.NewPrinter(language.English).Sprint(n) }
