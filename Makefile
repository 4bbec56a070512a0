# What OpenBench expects: make [EXE=name] [EVALFILE=network]. `make pgo` builds with profile-guided optimisation.

EXE ?= urok
FEATURES ?=
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe,)
TARGET_DIR := $(or $(CARGO_TARGET_DIR),target)
BUILD := cargo build --release --locked --features "$(FEATURES)"

export UROK_EVALFILE := $(if $(EVALFILE),$(if $(findstring :,$(EVALFILE))$(filter /%,$(firstword $(EVALFILE))),,$(CURDIR)/)$(EVALFILE))

.PHONY: all pgo

all:
	$(BUILD)
	cp "$(TARGET_DIR)/release/urok$(SUFFIX)" "$(EXE)$(SUFFIX)"

# It needs the llvm-profdata of rustc's own LLVM: `rustup component add llvm-tools`.
PGO_DIR := $(abspath $(TARGET_DIR))/pgo
PROFDATA ?= $(firstword $(wildcard $(shell rustc --print target-libdir)/../bin/llvm-profdata*) llvm-profdata)

pgo:
	rm -rf "$(PGO_DIR)/profiles"
	RUSTFLAGS="-Cprofile-generate=$(PGO_DIR)/profiles" $(BUILD) --target-dir "$(PGO_DIR)"
	"$(PGO_DIR)/release/urok" bench
	"$(PROFDATA)" merge -o "$(PGO_DIR)/urok.profdata" "$(PGO_DIR)/profiles"
	RUSTFLAGS="-Cprofile-use=$(PGO_DIR)/urok.profdata" $(BUILD) --target-dir "$(PGO_DIR)"
	cp "$(PGO_DIR)/release/urok$(SUFFIX)" "$(EXE)$(SUFFIX)"
