package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/internal/record"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

func (r *run) resumeMatch(args []string) error {
	reader, writer, err := r.openSaved()
	if errors.Is(err, fs.ErrNotExist) {
		return usageError{err}
	} else if err != nil {
		return err
	}
	session, err := openRecord(r.cmd, reader, r.game.engine, r.display.newTrace())
	if err != nil {
		return err
	}
	match := session.Match()
	changes, err := r.reconcile(args, reader.Header, match.Game())
	if err != nil {
		return err
	}
	r.atEnd.add(session.Close)
	// Agents are hired first, so that they hear the whole match.
	named, err := r.seats.named(match.Game())
	if err == nil {
		err = session.Hire(named)
	}
	if err != nil {
		return err
	}
	if err := r.catchUp(session, reader, writer == nil); err != nil {
		return err
	}
	kinds, err := r.resumedKinds(session, named)
	if err != nil {
		return err
	}
	screen, front, err := r.openFront(match.Game(), kinds)
	if err != nil {
		return err
	}
	if !match.Over() {
		// Only now, so that a refusal leaves the record as it was.
		if writer != nil {
			if err := writer.Continue(reader); err != nil {
				return err
			}
			session.Record = writer
		}
		if err := session.Reseat(kinds); err != nil {
			return err
		}
	}
	session.Front = front
	screen.Greet(fmt.Sprintf("Resumed after %s. %s", text.Count(match.Decisions(), "move"), helpHint(session)))
	if match.Over() {
		return session.ShowEnd()
	}
	for _, change := range changes {
		if err := session.Do(change); err != nil {
			return err
		}
	}
	return r.play(session, screen)
}

// resumedKinds seats the record's players where the flags name none, but never a program.
func (r *run) resumedKinds(session *play.Session, named []string) ([]string, error) {
	match, kinds := session.Match(), session.Kinds()
	for i, kind := range kinds {
		if !play.IsAgent(match.Game(), kind) {
			continue
		}
		if kinds[i] = bots.Random; named[i] == "" && !match.Over() {
			return nil, usagef("seat %d was played by %.200q, and a record never starts a program; say who plays now with --seat %[1]d=KIND", i+1, kind)
		}
	}
	return r.kinds(match.Game(), kinds)
}

// openSaved opens the record for going on in it or, with --save under another name, only for reading.
func (r *run) openSaved() (*record.Reader, *record.Writer, error) {
	if r.save == "" || sameFile(r.save, r.resume) {
		r.save = r.resume
		reader, writer, err := record.Reopen(r.resume)
		if err == nil {
			r.atEnd.add(writer.Close)
		}
		return reader, writer, err
	}
	file, err := os.Open(r.resume)
	if err != nil {
		return nil, nil, err
	}
	r.atEnd.add(file.Close)
	reader, err := record.NewReader(r.resume, file)
	return reader, nil, err
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// catchUp plays the recorded entries unseen: into any export, and into a copy if one is wanted.
func (r *run) catchUp(session *play.Session, reader *record.Reader, copied bool) error {
	if err := r.export(session); err != nil {
		return err
	}
	if err := session.Show(); err != nil {
		return err
	}
	if !copied {
		return session.Replay(reader)
	}
	if err := r.createRecord(session, reader.Header); err != nil {
		return err
	}
	if err := session.Replay(reader); err != nil {
		return fmt.Errorf("%w\n%s has the match up to that line. %s", err, r.save, howToResume(r.save))
	}
	return nil
}

// reconcile lets the first run's command line be repeated, refuses what contradicts the record, and
// returns the changes to live options.
func (r *run) reconcile(args []string, saved record.Header, game *interpreter.Game) (changes []record.Entry, err error) {
	settings, err := r.game.settings(r.cmd)
	switch {
	case err != nil:
		return nil, err
	case len(args) > 0 && turnrun.ShortName(args[0]) != saved.Game.Name():
		return nil, usagef("%s is a match of %s, not of %s; a record holds its own game, so leave GAME out", r.resume, saved.Game.Name(), args[0])
	case settings.Script != "" && turnrun.ShortName(settings.Script) != turnrun.ShortName(saved.Game.Script.Name):
		return nil, usagef("a saved match keeps its own script; leave --script out")
	case settings.Players != 0 && settings.Players != game.Players():
		return nil, usagef("the saved match has %s; leave --players out", text.Count(game.Players(), "player"))
	case r.cmd.Flags().Changed("seed") && r.seats.seed != saved.Seed:
		return nil, usagef("a saved match keeps its own seed; leave --seed out")
	}
	for _, option := range game.Options() {
		typed, given := settings.Options[text.Key(option.Name)]
		delete(settings.Options, text.Key(option.Name))
		switch value, ok := option.Param.Parse(typed); {
		case !given:
		case !ok:
			return nil, usagef("option %s must be %s, not %q", option.Name, option.Param.Describe(), typed)
		case option.Live:
			changes = append(changes, record.Entry{Kind: record.Set, Option: option.Name, Value: typed})
		case value != option.Value:
			return nil, usagef("option %s is %s in the saved match, and cannot change during play", option.Name, option.Param.Format(option.Value))
		}
	}
	if unknown := slices.Sorted(maps.Keys(settings.Options)); len(unknown) > 0 {
		return nil, usagef("the saved game has no option %q", unknown[0])
	}
	return changes, nil
}
