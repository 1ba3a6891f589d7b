// Release builds an archive of turnrun for each platform, and their checksums, in dist.
//
// Run it at the root of a clone. The version is the commit's tag, or else the one that the go command makes up.
//
//	go run ./internal/release [OS/ARCH…]
package main

import (
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const folder = "dist"

var platforms = []string{"linux/amd64", "linux/arm64", "linux/arm", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

func main() {
	log.SetFlags(0)
	if len(os.Args) > 1 {
		platforms = os.Args[1:]
	}
	if err := release(); err != nil {
		log.Fatal("release: ", err)
	}
}

func release() error {
	manual, err := readManual()
	if err != nil {
		return fmt.Errorf("this must run at the root of a git clone: %w", err)
	}
	// Archives of an earlier version must not be attached to this one.
	earlier, _ := filepath.Glob(filepath.Join(folder, "turnrun_*")) // Only a malformed pattern fails.
	for _, path := range earlier {
		if err := os.RemoveAll(path); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	var checksums strings.Builder
	for _, name := range platforms {
		system, architecture, _ := strings.Cut(name, "/")
		file, data, err := platform{system, architecture}.archive(manual)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if err := os.WriteFile(filepath.Join(folder, file), data, 0o666); err != nil {
			return err
		}
		fmt.Println(filepath.Join(folder, file))
		fmt.Fprintf(&checksums, "%x  %s\n", sha256.Sum256(data), file)
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), []byte(checksums.String()), 0o666)
}

type platform struct{ system, architecture string }

func (p platform) archive(manual []entry) (name string, data []byte, err error) {
	program, extension, pack := "turnrun", ".tar.gz", packTar
	if p.system == "windows" {
		program, extension, pack = "turnrun.exe", ".zip", packZip
	}
	binary, info, err := p.build()
	if err != nil {
		return "", nil, err
	}
	notices, err := p.notices()
	if err != nil {
		return "", nil, err
	}
	entries := append([]entry{{program, binary, 0o755}, {"NOTICES.txt", notices, 0o644}}, manual...)
	stem := fmt.Sprintf("turnrun_%s_%s_%s", strings.Trim(info.Main.Version, "()"), p.system, p.architecture)
	data, err = pack(stem, entries, commitTime(info))
	return stem + extension, data, err
}

func (p platform) build() ([]byte, *buildinfo.BuildInfo, error) {
	path := filepath.Join(folder, "turnrun_building")
	defer os.Remove(path)
	// The version and the files' dates come from git, even where GOFLAGS turns that off.
	if _, err := p.goCommand("build", "-buildvcs=true", "-trimpath", "-ldflags=-s -w", "-o", path, "./cmd/turnrun"); err != nil {
		return nil, nil, err
	}
	info, err := buildinfo.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	binary, err := os.ReadFile(path)
	return binary, info, err
}

func (p platform) goCommand(args ...string) (string, error) {
	// GOARM=6 runs on every Raspberry Pi.
	return output([]string{"CGO_ENABLED=0", "GOOS=" + p.system, "GOARCH=" + p.architecture, "GOARM=6"}, "go", args...)
}

func output(environment []string, program string, args ...string) (string, error) {
	command := exec.Command(program, args...)
	command.Env, command.Stderr = append(os.Environ(), environment...), os.Stderr
	printed, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", program, args[0], err)
	}
	return string(printed), nil
}
