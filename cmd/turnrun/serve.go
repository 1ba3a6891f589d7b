package main

import (
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/spf13/cobra"
	"github.com/turnrun/turnrun/internal/table"
	"golang.org/x/net/netutil"
)

const (
	defaultListen = "127.0.0.1:8765"
	// maxConnections leaves room for a request beside every live connection.
	maxConnections = 16_000
)

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve [GAME…]",
		Short: "Open a table for playing in the browser",
		Long: "Open a table for playing in the browser, with the built-in games and any that are named.\n" +
			"A named game is loaded again whenever its files are saved.",
		Example: "  turnrun serve\n  turnrun serve my-game.xml\n  turnrun serve --listen :8765    # for friends on your network",
	}
	config, listen, seed := table.Config{}, "", uint64(0)
	cmd.Flags().StringVar(&listen, "listen", defaultListen, "listen on this `ADDRESS`; with no host before the colon, on every network")
	cmd.Flags().StringVar(&config.Data, "data", "", "keep the matches in this `FOLDER` (default turnrun/matches in your configuration folder)")
	cmd.Flags().StringArrayVar(&config.Hosts, "host", nil, "also answer to this host `NAME`")
	cmd.Flags().Uint64Var(&seed, "seed", 0, "give every match the chance of the number `N`, for tests")
	cmd.RunE = func(cmd *cobra.Command, games []string) (err error) {
		config.Games, config.Log = games, cmd.ErrOrStderr()
		if cmd.Flags().Changed("seed") {
			config.Seed = &seed
		}
		if config.Data == "" {
			home, err := os.UserConfigDir()
			if err != nil {
				return usagef("there is no place for the matches, as %w; name one with --data", err)
			}
			config.Data = filepath.Join(home, "turnrun", "matches")
		}
		return serve(cmd, listen, config)
	}
	return cmd
}

func serve(cmd *cobra.Command, listen string, config table.Config) (err error) {
	host, _, err := net.SplitHostPort(listen)
	if err != nil {
		return usagef("--listen takes HOST:PORT or :PORT, as in %s, not %q", defaultListen, listen)
	}
	listener, err := net.Listen("tcp", listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	defer listener.Close()
	address := listener.Addr().(*net.TCPAddr)
	if config.AnyAddress = !address.IP.IsLoopback(); host != "" {
		config.Hosts = append(config.Hosts, host)
	}
	handler, err := table.New(config)
	if err != nil {
		return err
	}
	atEnd := watchSignals(cmd)
	defer func() { err = errors.Join(err, atEnd.close()) }()
	atEnd.add(handler.Close)
	atEnd.onInterrupt("\nThe table is closed. Its links will work again when it is next opened.\n")
	if err := printText(cmd, greeting(address, config.Data)); err != nil {
		return err
	}
	server := &http.Server{
		Handler: handler, ErrorLog: log.New(cmd.ErrOrStderr(), "turnrun: ", 0), MaxHeaderBytes: 64 << 10,
		ReadTimeout: 20 * time.Second, WriteTimeout: 2 * time.Minute, IdleTimeout: 2 * time.Minute,
	}
	return server.Serve(netutil.LimitListener(listener, maxConnections))
}

func greeting(address *net.TCPAddr, data string) string {
	link := func(ip net.IP) string {
		return "http://" + net.JoinHostPort(ip.String(), strconv.Itoa(address.Port)) + "/"
	}
	open := address.IP
	if open.IsUnspecified() {
		open = net.IPv4(127, 0, 0, 1)
	}
	words := "The table is open at " + link(open) + "\n"
	if address.IP.IsUnspecified() {
		own, _ := net.InterfaceAddrs() // The links are only a help.
		for _, candidate := range own {
			if network, ok := candidate.(*net.IPNet); ok && network.IP.IsGlobalUnicast() && network.IP.To4() != nil {
				words += "To invite friends, open it at " + link(network.IP) + "\n"
			}
		}
	}
	if !address.IP.IsLoopback() {
		words += "Anybody who can reach this address can start matches, and links travel unencrypted.\n"
	}
	return words + "Matches are kept in " + data + ". Ctrl-C stops the server.\n"
}
