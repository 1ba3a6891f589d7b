package sandbox

// Limits on a source file. Passing one is a "lua-limit" Problem.
const (
	MaxSourceBytes = 1 << 20
	MaxTokens      = 300_000
	MaxNesting     = 200    // brackets, blocks and unfinished operators
	MaxChain       = 500    // depth of the tree, where each link of a+b+c, a.b.c or elseif counts
	MaxNameBytes   = 200    // length of an identifier
	MaxFunctions   = 4000   // in one file
	MaxMethods     = 500    // distinct method names that one function calls
	MaxBranches    = 20_000 // conditions, loops and comparisons in one function
	MaxLoopTokens  = 20_000 // length of one loop
)

// Limits on a run, which lasts from one Refill to the next.
const (
	// MaxSteps counts instructions; one that does more work counts as several.
	MaxSteps = 20_000_000
	// MaxMemoryBytes counts all that is allocated, kept or not. Loading may use
	// half, and every later run has that much less.
	MaxMemoryBytes = 96 << 20
	MaxStringBytes = 8 << 20
	MaxCallDepth   = 2000
	MaxValues      = 8000    // results of one unpack or string.byte
	MaxPrintBytes  = 1 << 20 // output of print
)
