// Package interpreter plays games written in turnrun's XML notation.
//
// [Parse] turns a spec into a checked tree. [NewGame] binds that tree to [Rules], which say what
// each action and test does, and compiles it to a short program. A [Match] is that program's
// position beside the game's state: plain data that stops at every decision, and can be cloned,
// saved and restored there.
//
// Rules are Go functions. Package actions makes them from a Lua script, and the module's root
// package finds and loads a spec together with its script.
package interpreter
