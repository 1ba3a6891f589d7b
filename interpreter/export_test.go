package interpreter

// Forge gives any bytes the checksum of a snapshot.
func (g *Game) Forge(body []byte) []byte { return append(g.checksum(body), body...) }
