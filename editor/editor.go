// Package editor holds the files that teach an editor turnrun's notation and script API.
package editor

import "embed"

// Files has the schema turnrun.xsd, the Lua Language Server's definitions in lua/, and luarc.json,
// that server's settings for a game that keeps the other two in its folder .turnrun.
//
//go:embed turnrun.xsd lua luarc.json
var Files embed.FS
