// Package interpreter plays games written in turnrun's XML notation.
//
// [Parse] turns a spec into a checked tree. [NewGame] binds that tree to [Rules], which say what
// each action and test does, and compiles it to a short program. A [Match] is that program's
// position beside the game's state: plain data that stops at every decision, and can be cloned,
// saved and restored there.
//
// # Playing a game
//
// The module's root package loads a [Game] from a spec and its Lua script. Few names are needed then:
//
//   - [Game.NewMatch] begins a match.
//   - [Match.Next] gives the [Decision] that it waits for, or [Match.Pending] all of them.
//   - [Decision.Len] and [Decision.At] list the legal moves. [Decision.Parse] reads a typed [Move],
//     and [Game.Format] writes one.
//   - [Match.Apply] makes a move, or returns a [MoveError] or an [Error] and changes nothing.
//   - [Match.View] and [Match.Events] give what one [Viewer] may know, and [Match.Result] the scores.
//   - [Match.Clone] copies a match. [Match.Snapshot] and [Game.Restore] save it.
//
// # Writing rules in Go
//
// Fill in [Rules] with an [Action], [Test] or [SeatList] for each name in the spec, as the example
// does. Their hooks work through a [Context], a [Param] is the type of an argument, and [Findings]
// say what does not fit. Package actions makes Rules from a script in the same way.
//
// # The rest
//
// The other names serve turnrun's own front ends and tools.
//
//   - Front ends: [Decision.Offers], [Scene], [Cabinet], [Query], [Bot], [Statistic], [Match.SetOption].
//   - Records: [Match.Draws], [Match.Replay], [Game.Describe], [Decision.Lookup].
//   - Searching and simulating: [Match.Sample], [Playout], [Usage].
//   - Hunting for faults: [Attempt], [EachOutcome], [Match.AppendKey], [Match.Draft], [Match.Scramble].
//   - Explaining the flow: [Trace], [Spec.Outline].
package interpreter
