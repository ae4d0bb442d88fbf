version: 2
project_name: cratemill

before:
  hooks: [.ci/notices licences]

builds:
  - main: ./cmd/cratemill
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README*, licences, docs, recipes]

checksum:
  name_template: checksums.txt
