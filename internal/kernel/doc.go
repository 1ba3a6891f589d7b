// Package kernel holds the arithmetic that the engine and compiled code share.
package kernel
