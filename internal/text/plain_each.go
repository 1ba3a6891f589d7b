package text

// PlainEach writes each value as [Plain] does.
func PlainEach(values []any) []string {
	written := make([]string, len(values))
	for i, value := range values {
		written[i] = Plain(value)
	}
	return written
}
