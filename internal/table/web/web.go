// Package web holds the page of the browser table.
package web

import "embed"

// Files is the page, with index.html at its root.
//
//go:embed *.html *.css *.js *.svg
var Files embed.FS
