version: 2
project_name: quarrel
dist: bin/release

before:
  hooks:
    - scripts/release-files bin/extra

builds:
  - &build
    id: linux-amd64
    main: ./cmd/quarrel
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X quarrel/internal/cli.release={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    targets: [linux_amd64]
  - <<: *build
    id: others
    targets: [linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    # Each takes minutes to compile, so CI builds only what it can run.
    skip: '{{ isEnvSet "LINUX_AMD64_ONLY" }}'

archives:
  - wrap_in_directory: true
    format_overrides:
      - { goos: windows, formats: [zip] }
    files:
      - README.md
      - LICENSE
      - docs
      - web/src/api/wire.ts
      - { src: bin/extra/licenses.txt, dst: THIRD-PARTY-LICENSES.txt }
      - { src: bin/extra/completions/*, dst: completions, strip_parent: true }

nfpms:
  - formats: [deb]
    maintainer: The Quarrel developers
    description: |-
      The board games War and Quax, in your browser
      It has opponents for every skill, a coach, a lab for rules, and a match runner.
    license: MIT
    section: games
    priority: optional
    contents:
      - { src: LICENSE, dst: /usr/share/doc/quarrel/copyright }
      - { src: README.md, dst: /usr/share/doc/quarrel/README.md }
      - { src: docs, dst: /usr/share/doc/quarrel/docs, type: tree }
      - { src: web/src/api/wire.ts, dst: /usr/share/doc/quarrel/web/src/api/wire.ts }
      - { src: bin/extra/licenses.txt, dst: /usr/share/doc/quarrel/THIRD-PARTY-LICENSES.txt }
      - { src: bin/extra/completions/quarrel.bash, dst: /usr/share/bash-completion/completions/quarrel }
      - { src: bin/extra/completions/quarrel.zsh, dst: /usr/share/zsh/vendor-completions/_quarrel }
      - { src: bin/extra/completions/quarrel.fish, dst: /usr/share/fish/vendor_completions.d/quarrel.fish }

checksum:
  name_template: checksums.txt

snapshot:
  version_template: "{{ incpatch .Version }}-snapshot"

changelog:
  disable: true

release:
  disable: true
