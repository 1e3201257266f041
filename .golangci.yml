version: "2"

run:
  tests: true
  relative-path-mode: gomod

linters:
  default: standard
  enable:
    - asciicheck
    - bidichk
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - exhaustive
    - forcetypeassert
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - godox
    - intrange
    - mirror
    - modernize
    - nilerr
    - nolintlint
    - predeclared
    - reassign
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    errcheck:
      # Nothing useful can follow a failure to write a message.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    exhaustive:
      default-signifies-exhaustive: true
    gocognit:
      min-complexity: 35
    gocritic:
      enabled-checks: [commentedOutCode, dupImport, emptyFallthrough, nilValReturn, truncateCmp, weakCond]
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      # QF are suggestions for editors, not faults.
      checks: [all, "-QF*"]
    depguard:
      rules:
        ecs-layer:
          list-mode: lax
          files: ["${base-path}/ecs/**"]
          deny:
            - { pkg: github.com/cycad-engine/cycad/formats, desc: &layers "a folder imports only from those before it: ecs, formats, content, mods, systems, cmd" }
            - { pkg: github.com/cycad-engine/cycad/content, desc: *layers }
            - { pkg: github.com/cycad-engine/cycad/mods, desc: *layers }
            - { pkg: github.com/cycad-engine/cycad/systems, desc: *layers }
            - { pkg: github.com/cycad-engine/cycad/cmd, desc: *layers }
        formats-layer:
          list-mode: lax
          files: ["${base-path}/formats/**"]
          deny:
            - { pkg: github.com/cycad-engine/cycad/content, desc: *layers }
            - { pkg: github.com/cycad-engine/cycad/mods, desc: *layers }
            - { pkg: github.com/cycad-engine/cycad/systems, desc: *layers }
            - { pkg: github.com/cycad-engine/cycad/cmd, desc: *layers }
        content-layer:
          list-mode: lax
          files: ["${base-path}/content/**"]
          deny:
            - { pkg: github.com/cycad-engine/cycad/mods, desc: *layers }
            - { pkg: github.com/cycad-engine/cycad/systems, desc: *layers }
            - { pkg: github.com/cycad-engine/cycad/cmd, desc: *layers }
        mods-layer:
          list-mode: lax
          files: ["${base-path}/mods/**"]
          deny:
            - { pkg: github.com/cycad-engine/cycad/systems, desc: *layers }
            - { pkg: github.com/cycad-engine/cycad/cmd, desc: *layers }
        systems-layer:
          list-mode: lax
          files: ["${base-path}/systems/**"]
          deny:
            - { pkg: github.com/cycad-engine/cycad/cmd, desc: *layers }
        devices:
          list-mode: lax
          files: [$all, "!${base-path}/cmd/**"]
          deny:
            - { pkg: github.com/hajimehoshi/ebiten, desc: &headless "only cmd may need a display or a sound device" }
            - { pkg: github.com/ebitengine/oto, desc: *headless }
            - { pkg: github.com/ebitenui, desc: *headless }
        chipmunk:
          list-mode: lax
          files: [$all, "!${base-path}/systems/physics/**"]
          deny:
            - { pkg: github.com/jakecoffman/cp, desc: only systems/physics talks to Chipmunk }
        lua:
          list-mode: lax
          files: [$all, "!${base-path}/mods/**", "!${base-path}/systems/script/**"]
          deny:
            - { pkg: github.com/yuin/gopher-lua, desc: only mods and the script system run Lua }
        donburi:
          list-mode: lax
          files: [$all, "!${base-path}/ecs/*.go"]
          deny:
            - { pkg: github.com/yohamta/donburi, desc: package ecs wraps donburi and gives it a stable order }
        foreign-calls:
          list-mode: lax
          files: [$all, "!${base-path}/cmd/cycad-bench/**"]
          deny:
            - { pkg: github.com/ebitengine/purego, desc: only the benchmark loads a C library }
        product:
          list-mode: lax
          files: [$all, "!$test", "!${base-path}/systems/internal/animaltest/**"]
          deny:
            - { pkg: github.com/cycad-engine/cycad/ecs/testenv, desc: it is for tests }
  exclusions:
    generated: strict

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/cycad-engine/cycad]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
