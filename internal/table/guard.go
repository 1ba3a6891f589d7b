package table

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// ServeHTTP implements [http.Handler].
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
	switch {
	case !s.isCalled(r.Host):
		forbidden("this server does not answer to that name; start it with --host NAME to allow one").send(w)
	case isForeign(r):
		forbidden("requests from other sites are refused").send(w)
	default:
		s.routes.ServeHTTP(w, r)
	}
}

// isCalled keeps out a site that has pointed its own name at this machine. An address cannot be pointed.
func (s *Server) isCalled(host string) bool {
	name := hostName(host)
	if address, err := netip.ParseAddr(name); err == nil && (s.config.AnyAddress || address.IsLoopback()) {
		return true
	}
	return name == "localhost" || slices.ContainsFunc(s.config.Hosts, func(allowed string) bool { return hostName(allowed) == name })
}

func hostName(host string) string { return strings.ToLower((&url.URL{Host: host}).Hostname()) }

func isForeign(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		parsed, err := url.Parse(origin)
		return err != nil || !strings.EqualFold(parsed.Host, r.Host)
	}
	// A link on another site may lead to the page, but not to the API.
	site := r.Header.Get("Sec-Fetch-Site")
	return (site == "cross-site" || site == "same-site") && strings.HasPrefix(r.URL.Path, "/api/")
}
